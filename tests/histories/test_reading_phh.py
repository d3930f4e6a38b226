import json
import re
from random import Random

import pytest

from floorcall.cli.replay_report import describe
from floorcall.histories import AuditedHand, RecordedHand, read_phh, replay
from floorcall.histories import answer as answer_for
from floorcall.inputs import BadInput
from floorcall.rulebooks import combinations, rulebook_ids
from tests.support.hand_files import ACES_WIN_30, DEAL, answer, answers, phh
from tests.support.random_play import RandomHand, random_sign


@pytest.mark.parametrize(
    ("usual", "typed"),
    [
        ("Th8c3d", "10h 8c 3d"),
        ("Th8c3d", "T♥8♣3♦"),
        ("p1 cbr 30", "P1  CBR  $30"),
        ("p1 cbr 30", "p1 cbr 30.00 # a raise"),
        ('"NT"', '"nt"'),
        ("min_bet = 10", 'min_bet = "10"'),
        ("min_bet = 10", 'min_bet = 10\nevent = """\n[laughs]\n"""\n_ours = { a = 1 }'),
        ("min_bet = 10", "min_bet = 10\nevent = \"the ''' cup\""),
    ],
)
def test_other_spellings_read_the_same(usual, typed):
    assert answers(f"[1]\n{phh().replace(usual, typed)}[2]\n{phh()}") == [answer(phh())] * 2


@pytest.mark.parametrize(("typed", "bet"), [("22,50", 22.5), ("22.5", 22.5), ("1,000", 1000), ("0.5k", 500)])
def test_an_amount_is_read_as_it_was_meant(typed, bet):
    assert answer(phh(f"{DEAL}, p3 cbr {typed}"))["bets"] == [5, 10, bet]


def test_a_remark_counts_as_an_action_but_does_nothing():
    assert answer(phh(f"{DEAL}, , # he thinks, p1 f"))["illegal"]["action"] == 5


def test_cents_add_up_exactly_and_may_be_straddled():
    stakes = {"blinds_or_straddles": [0.1, 0.2, 0.4], "_straddles": 1, "min_bet": 0.2, "starting_stacks": [1.1] * 3}
    assert answer(phh(f"{DEAL}, p1 f, p2 f", **stakes))["stacks"] == [1, 0.9, 1.4]


def test_a_commission_may_be_a_table_of_its_own():
    [first, second] = answers(f"[1]\n{phh()}[1._commission]\npercent = 5\n[2]\n{phh()}[_commission]\npercent = 10\n")
    assert (first["commission"], second["commission"]) == (3, 6)


def test_each_later_board_is_given_a_street_at_a_time():
    all_in = f"{DEAL}, p3 f, p1 cbr 1000, p2 cc, p1 runs 2, p2 runs 2, d db Th8c3d, d db 4h, d db Jc"
    assert answer(phh(f"{all_in}, d db Kh9c2s, d db 5d, d db 6d"))["net"] == [0, 0, 0]
    assert answer(phh(f"{all_in}, d db Kh9c2s5d6d"))["status"] == "illegal"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (phh(variant="XX"), "no variant 'XX'"),
        (phh(variant="holdem"), "needs a `_limit`"),
        (phh(variant="FT"), "needs `small_bet`"),
        (phh(starting_stacks=None), "`starting_stacks`"),
        (phh(antes=[0, 0]), "`antes` has 2 entries for 3"),
        (phh(antes=[0, -1, 0]), "cannot be negative"),
        (phh(min_bet=b"nan"), "NaN is not an amount"),
        (phh(blinds_or_straddles=b"[5, nan, 0]"), "NaN is not an amount"),
        (phh(min_bet=0.00001), "finer than the smallest chip"),
        (phh(min_bet=10**13), "up to 1,000,000,000,000"),
        (phh(_straddles=3), "only 2 blinds"),
        (phh(_commission=b"{ rake = 5 }"), "unknown field `rake`"),
        (phh(f"{DEAL}, p4 f"), "Action 3 ('p4 f')"),
        (phh(f"{DEAL}, p3 dances"), "not an action"),
        (phh("d dh p1 AsXx"), "'xx' in 'asxx' is not a card"),
        (phh(f"{DEAL}, p3 cbr -20"), "negative"),
        (phh(min_bet=b"1 0"), "at line 4"),
        (phh().replace("min_bet = ", "min_bet\N{NO-BREAK SPACE}= "), "no-break space"),
        (phh(variant="\N{LEFT DOUBLE QUOTATION MARK}NT\N{RIGHT DOUBLE QUOTATION MARK}".encode()), "quotation mark"),
        (phh(event=b"[" * 5000), "nested too deeply"),
        (phh() + "a." * 50_000 + "a = 1", "nested too deeply"),
        (phh(hand=b"0x" + b"f" * 6000), "too many digits"),
        (phh(_deck=b"0x" + b"f" * 6000), "`_deck`"),
        (phh(_straddles=b"0x" + b"f" * 6000), "`_straddles`"),
        (phh(event="x" * 200_000), "longer than 200,000"),
        (phh(", ".join(["p1 f"] * 2001)), "<= 2000"),
        (phh(starting_stacks=[100] * 31), "<= 30"),
    ],
    ids=lambda value: value[:30] if "\n" not in value else "",
)
def test_an_unreadable_hand_names_the_cause(text, cause):
    given = answer(text)
    assert given["status"] == "unreadable"
    assert cause in given["error"]


@pytest.mark.parametrize(
    ("text", "action"),
    [
        (phh(ACES_WIN_30.replace("KsKd", "KsAd")), 1),
        (phh(ACES_WIN_30.replace("4h", "As")), 9),
        (phh(ACES_WIN_30.replace("KsKd", "KsKdKh")), 1),
        (phh(variant="NS"), 2),
        (phh(f"{ACES_WIN_30}, p1 sm AhAc"), 15),
        (phh(f"{DEAL}, p3 f, p1 f, p2 cc"), 5),
        (phh(_rulebook="nsw", _joker=True), None),
        (phh(_rulebook="vegas"), None),
    ],
    ids=["twice dealt", "hole card on board", "extra card", "not in deck", "other cards", "over", "joker", "rulebook"],
)
def test_an_impossible_hand_is_illegal_where_it_goes_wrong(text, action):
    assert answer(text)["illegal"]["action"] == action


@pytest.mark.parametrize("bad", ["variant = [\n", 'variant = """NT\n', "\n", phh(variant="XX")])
def test_a_bad_hand_stops_no_other(bad):
    given = answers(f"[1]\n{phh()}\n[2]\n{bad}\n[3]\n{phh()}")
    assert [hand["status"] for hand in given] == ["complete", "unreadable", "complete"]


@pytest.mark.parametrize("text", ["", "# nothing\n", "Dear sir,\n"])
def test_text_without_a_hand_is_refused(text):
    with pytest.raises(BadInput, match="no PHH hand"):
        answers(text)


ODD_WORDS = (
    *(
        "0",
        "-1",
        "1",
        "2",
        "0.5",
        "1e9",
        "1e-9",
        "inf",
        "-inf",
        "nan",
        "[]",
        "{}",
        "true",
        '""',
        "9" * 30,
        "1979-05-27",
    ),
    *(
        "p1",
        "p2",
        "p9",
        "f",
        "cc",
        "sm",
        "sd",
        "pb",
        "runs 2",
        "db",
        "??",
        "????",
        "Jk",
        "As",
        "-",
        "\n",
        "[7]\n",
        "'''",
    ),
)


def damaged(text, rng):
    """Swap, drop or repeat a few of a hand's words, or a few of its actions."""
    by_action = rng.random() < 0.5
    parts = re.split(r'("[dp][ \d][^"]*", )' if by_action else r"([\w.-]+)", text)
    for _ in range(rng.randint(1, 3)):
        here, there = (rng.randrange(1, len(parts), 2) for _ in range(2))
        odd = re.sub(r"[2-9TJQKA][cdhs]", "??", parts[here]) if by_action else rng.choice(ODD_WORDS)
        parts[here] = rng.choice((odd, odd, "", parts[there], parts[here] + parts[there]))
    return "".join(parts)


@pytest.mark.parametrize("book", rulebook_ids())
@pytest.mark.slow
def test_a_damaged_hand_always_gets_an_answer(book):
    rng, tables = Random(book), list(combinations(book))
    for _ in range(10):
        played = RandomHand(random_sign(rng, book, *rng.choice(tables)), rng)
        list(played.play())
        for _ in range(15):
            for hand in read_phh(damaged(played.phh(), rng).splitlines(keepends=True)):
                outcome = replay(hand) if isinstance(hand, RecordedHand) else hand
                assert json.dumps(answer_for(outcome), allow_nan=False)
                assert list(describe(AuditedHand("hands", 1, outcome), steps=True))
