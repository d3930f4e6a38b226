import pytest

from tests.support.command_line import floorcall
from tests.support.hand_files import phh
from tests.support.logs import ACES_WIN, BLINDS, audit_file, audited, now_log, ohh, stars

WALK = stars(f"{BLINDS}; Cy: folds; Ann: folds; Bo collected $9 from pot; *** SUMMARY ***; Total pot $10 | Rake $1")
ANTES = stars("; ".join(f"{name}: posts the ante $1" for name in ("Ann", "Bo", "Cy")) + f"; {ACES_WIN}")

MANILA = phh(
    "d dh p1 ????, d dh p2 ????, d dh p3 ????, d db Th, p3 cbr 20, p1 cc, p2 f, d db 9c, p1 cbr 20, p3 f",
    variant="two-card-manila",
    _limit="pot-limit",
    _deck=32,
    _rake=2.5,
    finishing_stacks=[1027.5, 990, 980],
)


def raked(rake):
    return stars().replace("$57", f"${60 - rake}").replace("Rake $3", f"Rake ${rake}")


@pytest.mark.parametrize(
    ("text", "book", "clause", "allowed"),
    [
        pytest.param(WALK, "nsw", "nsw 3.3.1.2", 0, marks=pytest.mark.clause("nsw 3.3.1")),
        pytest.param(raked(9), "adelaide", "adelaide 78a", 6),
        pytest.param(MANILA, "canberra", "canberra 15.2(a)", 2),
    ],
    ids=["blinds alone", "over the top rate", "whole dollars"],
)
def test_commission_is_cut_to_what_the_rulebook_allows(text, book, clause, allowed):
    [hand] = audited(text, book)
    assert [(finding.kind, finding.clause) for finding in hand.findings] == [("commission", clause)]
    assert (hand.verdict, hand.allowed, hand.taken > allowed) == ("disagrees", allowed, True)


def test_a_fault_in_the_file_is_not_blamed_on_a_clause():
    [hand] = audited(stars().replace("Ann collected", "Bo collected"), "nsw")
    assert (hand.verdict, hand.findings) == ("disagrees", [])


def test_another_order_of_hands_names_other_winners():
    checks = "p1 cc, p2 cc"
    actions = f"d dh p1 KsKd, d dh p2 Ah6c, d dh p3 ????, p3 f, {checks}, d db Kh7c8d, {checks}, d db 9h, {checks}"
    [hand] = audited(phh(f"{actions}, d db Qc, {checks}", variant="NS"), "nsw")
    assert [finding.kind for finding in hand.findings] == ["payout"]
    assert "p1 gets 20 more, p2 gets 20 less" in hand.findings[0].message


def test_the_command_sums_up_by_clause_over_every_format(tmp_path):
    for name, text in {"a": WALK + ANTES + ANTES, "b": now_log(), "c": ohh(), "d": phh()}.items():
        (tmp_path / name).write_text(text, "utf-16")
    done = floorcall("replay", "--rulebook", "nsw", "--faults", tmp_path)
    assert done.exit_code == 1
    assert done.stdout.count("hand 71:") == 3
    for words in (
        "The house takes 0, not 1: Bo gets 1 more. (nsw 3.3.1.2)",
        "NSW would have refused 2 hands and paid 1 differently.",
        "nsw 7.2: 2 hands refused.",
        "1 USD taken, 0 USD allowed",
        "6 hands: 2 complete and agreeing",
    ):
        assert words in done.stdout


def test_an_upload_opens_no_file(tmp_path):
    assert "mine.txt" in audit_file(b"Dear Bo,", "mine.txt").unreadable[0].error
    (house := tmp_path / "house.toml").write_text('name = "Mine"\nextends = "nsw"\n')
    assert audited(phh(_rulebook=str(house)))[0].verdict == "illegal"


def test_a_rulebook_may_be_named_in_capitals(tmp_path):
    (hands := tmp_path / "hands").write_text(stars())
    (house := tmp_path / "house.toml").write_text('extends = "NSW"')
    assert "NSW would have refused 0 hands" in floorcall("replay", "--rulebook", "NSW", hands).stdout
    assert "House would have refused 0 hands" in floorcall("replay", "--rulebook", house, hands).stdout
