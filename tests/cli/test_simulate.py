import json
import tomllib

import pytest

from floorcall.rulebooks import combinations, rulebook_ids
from tests.support.command_line import floorcall
from tests.support.hand_files import answers

FIRST_OF_EACH_GAME = {
    (book, game): (deck, limit) for book in rulebook_ids() for game, deck, limit in reversed(list(combinations(book)))
}


@pytest.mark.parametrize(("book", "game"), FIRST_OF_EACH_GAME)
@pytest.mark.slow
def test_simulated_hands_replay_to_their_stated_stacks(book, game):
    deck, limit = FIRST_OF_EACH_GAME[book, game]
    done = floorcall(
        *f"simulate --rulebook {book} --game {game} --limit {limit} --deck {deck} --hands 2 --seed 1".split()
    )
    assert [(hand["status"], hand["agrees"], hand["notes"]) for hand in answers(done.stdout)] == [
        ("complete", True, [])
    ] * 2


def test_the_options_reach_the_hands():
    options = (
        "--rulebook canberra --game two-card-manila --limit pot-limit --deck 36 --award high-low --players 4 --hands 3"
    )
    hands = tomllib.loads(floorcall("simulate", *options.split(), "--seed", 1).stdout)
    assert list(hands) == ["1", "2", "3"]
    wanted = {"_rulebook": "canberra", "variant": "two-card-manila", "_limit": "pot-limit"}
    wanted |= {"_deck": 36, "_award": "high-low"}
    assert wanted.items() <= hands["3"].items()
    assert len(hands["3"]["finishing_stacks"]) == 4


def test_only_a_seed_repeats_the_hands():
    def output(*seed):
        return floorcall("simulate", "--hands", 1, *seed).stdout

    assert output("--seed", 0) == output("--seed", 0) != output("--seed", -1)
    assert output() != output()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--rulebook vegas", "canberra"),
        ("--game snap", "holdem"),
        ("--rulebook adelaide --game razz", "holdem"),
        ("--limit sky", "pot-limit"),
        ("--award middle", "high-low"),
        ("--deck 51", "52"),
        ("--players 1", "players, not 1"),
        ("--players 99", "players, not 99"),
        ("--hands -1", "--hands"),
        ("--hands many", "--hands"),
    ],
)
def test_bad_arguments_are_refused_with_what_would_do(options, cause):
    done = floorcall("simulate", *options.split())
    assert (done.exit_code, done.stdout) == (2, "")
    assert cause in done.stderr


def test_a_tournament_is_printed_as_json_in_dollars():
    done = floorcall("simulate", "--tournament", "online-freeroll", "--entrants", "8", "--seed", "1", "--json")
    event = json.loads(done.stdout)
    assert list(event) == ["paid_in", "fees", "added", "prize_pool", "hands", "results"]
    assert event["results"][0] | {"player": ""} == {"player": "", "place": 1, "prize": 80}


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--tournament online-freeroll", "needs both"),
        ("--entrants 9", "needs both"),
        ("--tournament online-freeroll --entrants 9 --hands 5", "--hands does not go with"),
        ("--tournament nsw-heads-up --entrants 300", "limited to 256"),
    ],
)
def test_a_tournament_that_cannot_be_played_is_refused(options, words):
    assert words in floorcall("simulate", *options.split()).stderr
