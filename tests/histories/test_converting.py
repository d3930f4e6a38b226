from random import Random

import pytest
from pokerkit import HandHistory

from floorcall.histories import Format, Inexpressible, Occasion, PlayedHand, write_hand
from floorcall.rulebooks import combinations, usual_sign
from tests.engine.test_against_pokerkit import replayed_by_pokerkit
from tests.support.command_line import floorcall
from tests.support.hand_files import phh
from tests.support.logs import NOW_ACES_WIN, audited, nets, now_entries, now_log, ohh, stars
from tests.support.random_play import RandomHand, random_sign

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

STARS_GAMES = "holdem omaha five-card-omaha six-card-omaha courchevel seven-card-stud razz draw-blind badugi"


def converted(tmp_path, text, format):
    (path := tmp_path / "hands").write_text(text, "utf-8")
    return floorcall("convert", path, "--format", format)


def played(sign, rng):
    hand = RandomHand(sign, rng)
    *_, state = hand.play()
    names = [f"P{number}: [x]" for number in range(len(state.stacks))]
    return state, PlayedHand(state.terms, state.posts, state.facts, state.pack.faces, names, Occasion())


@pytest.mark.parametrize("format", Format)
@pytest.mark.parametrize("text", [stars(), now_log(), ohh(), phh(finishing_stacks=[1027, 970, 1000])], ids=range(4))
def test_every_format_converts_to_either_with_the_files_own_result(tmp_path, text, format):
    [before], [after] = audited(text), audited(converted(tmp_path, text, format).stdout)
    stated = before.outcome.hand.finishing_stacks
    assert (after.verdict, after.outcome.hand.finishing_stacks) == ("agrees", stated)
    assert after.outcome.hand.players == before.outcome.hand.players


def test_the_table_the_time_and_whose_view_it_is_survive(tmp_path):
    text = converted(tmp_path, stars(), "pokerstars").stdout
    assert text.splitlines()[:2] == stars().splitlines()[:2]
    assert [line for line in text.splitlines() if line.startswith("Dealt")] == ["Dealt to Ann [As Ad]"]
    through_phh = converted(tmp_path, converted(tmp_path, stars(), "phh").stdout, "pokerstars").stdout
    assert through_phh.splitlines()[:5] == stars().splitlines()[:5]


@pytest.mark.parametrize(
    ("hand", "cause"),
    [
        (phh(variant="holdem", _limit="half-pot", actions="d dh p1 ????"), "no result"),
        (phh(_commission=b"{ per_hand = 1 }"), "a fee"),
        (phh(starting_stacks=b"[inf, inf, inf]"), "unknown stack"),
        (phh(players=["Ann", "Ann", "Cy"]), "names"),
        (phh(finishing_stacks=[970, 1030, 1000]), "stated result"),
        (phh("d dh p1 ????, p2 cc"), "illegal"),
    ],
    ids=range(6),
)
def test_a_hand_that_cannot_be_expressed_is_reported_and_stops_no_other(tmp_path, hand, cause):
    done = converted(tmp_path, f"[1]\n{hand}\n[2]\n{phh()}", "pokerstars")
    assert (done.exit_code, nets(done.stdout)) == (1, {"p1": 30, "p2": -30})
    assert "hands, line 1: hand 1 is left out" in done.stderr
    assert cause in done.stderr


@pytest.mark.parametrize("game", STARS_GAMES.split())
@pytest.mark.slow
def test_random_hands_read_back_from_pokerstars_text_in_any_view(game):
    rng = Random(game)
    for limit in ("no-limit", "pot-limit", "fixed-limit") * 4:
        state, hand = played(usual_sign("standard", game, limit), rng)
        for view in (hand, hand.seen_by(0)):
            [again] = audited(write_hand(view, Format.POKERSTARS, 1))
            assert again.outcome.state.holdings() == state.holdings()


@pytest.mark.parametrize("book", ["nsw", "adelaide", "wa", "standard"])
def test_any_hand_is_written_with_its_own_result_or_refused(book):
    rng, written = Random(book), 0
    tables = [table for table in combinations(book) if table[0] in STARS_GAMES.split()]
    for _ in range(60):
        state, hand = played(random_sign(rng, book, *rng.choice(tables)), rng)
        try:
            [again] = audited(write_hand(hand, Format.POKERSTARS, 1))
        except Inexpressible:
            continue
        written += 1
        assert [stack * state.sign.dollar for stack in again.outcome.hand.finishing_stacks] == state.holdings()
    assert written


@pytest.mark.parametrize("game", ["holdem", "seven-card-stud", "badugi"])
@pytest.mark.parametrize("format", Format)
def test_a_players_file_holds_no_card_that_they_did_not_see(game, format):
    rng = Random(game)
    for _ in range(10):
        _, hand = played(usual_sign("standard", game, "fixed-limit"), rng)
        own = hand.seen_by(1)
        hidden = set(hand.faces) - set(own.faces)
        text = write_hand(own, format, 1)
        assert hidden or game == "badugi"  # where a full table can see the whole deck
        assert not hidden & set(audited(text)[0].outcome.state.pack.faces)


def test_pokerkit_reads_our_pokerstars_text_and_our_phh_to_the_same_stacks(tmp_path):
    simulated = floorcall("simulate", "--players", 4, "--hands", 25, "--seed", 3).stdout
    expected = [history.finishing_stacks for history in HandHistory.loads_all(simulated)]
    text = converted(tmp_path, simulated, "pokerstars").stdout
    assert [list(history)[-1].stacks for history in HandHistory.from_pokerstars(text, error_status=True)] == expected
    back = converted(tmp_path, text, "phh").stdout
    assert [replayed_by_pokerkit(history).stacks for history in HandHistory.loads_all(back)] == expected


def test_pokerkit_reads_a_hand_in_which_a_player_shows_after_folding(tmp_path):
    log = now_log(now_entries(f"{NOW_ACES_WIN}; Cy shows a 7♣, 2♦."))
    as_phh, text = (converted(tmp_path, log, format).stdout for format in ("phh", "pokerstars"))
    assert "7c2d" in as_phh
    assert "Cy: shows [7c 2d]" in text
    for history in (*HandHistory.loads_all(as_phh), *HandHistory.from_pokerstars(text, error_status=True)):
        assert replayed_by_pokerkit(history).stacks == [1030, 970, 1000]
