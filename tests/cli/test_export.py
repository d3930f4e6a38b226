import re
import tomllib

import pytest

from floorcall.room.online import commands as c
from floorcall.rulebooks import Commission
from tests.support.command_line import floorcall
from tests.support.hand_files import answers
from tests.support.logs import audited


@pytest.mark.parametrize(
    ("table", "options"),
    [
        (("standard", "holdem", "no-limit"), {"commission": Commission(percent=10), "decimals": 2, "straddles": (4,)}),
        (("nsw", "two-card-manila", "pot-limit"), {}),
        (("wa", "draw-ante", "spread-limit"), {}),
    ],
)
def test_played_hands_replay_to_the_stacks_at_the_table(room, table, options):
    room.open(*table, stacks=(200, 90, 35), seats=4, **options)
    room.do("ann", c.AddComputer())
    if "straddles" in options:
        room.do("cy", c.Straddle(on=True))
    stacks, dollar = [], room.view().sign.dollar
    for _ in range(3):
        room.play_hand()
        dealt_in = [seat for seat in room.view().seats if seat.in_hand is not None]
        players = room.view().hand.cards.players
        stacks.append({seat.name: players[seat.in_hand].stack / dollar for seat in dealt_in})
    given = answers(floorcall("export", "--data", room.folder).stdout)
    assert [dict(zip(hand["players"], hand["stacks"], strict=True)) for hand in given] == stacks
    assert [(hand["hand"], hand["agrees"], hand["notes"]) for hand in given] == [(number, True, []) for number in "123"]


def test_a_hand_in_play_is_not_exported(room):
    room.open(stacks=(200,))
    room.do("bo", c.Sit("a.b: \"c\" '''", 200, seat=3))
    room.wait_for_table()
    room.play("fold")
    room.wait_for_table()
    [hand] = tomllib.loads(floorcall("export", "--data", room.folder).stdout).values()
    assert (hand["table"], hand["seats"], hand["players"]) == ("Kitchen", [4, 1], ["a.b: \"c\" '''", "ann"])
    assert (hand["year"], hand["month"], hand["day"], str(hand["time"])[:5]) == (2023, 11, 14, "22:13")


def test_a_mistyped_folder_is_refused_and_not_created(tmp_path):
    done = floorcall("export", "--data", tmp_path / "nowhere")
    assert (done.exit_code, done.stdout, list(tmp_path.iterdir())) == (2, "", [])
    assert "nowhere" in done.stderr


@pytest.mark.parametrize(
    ("options", "cause"), [("--data a --database sqlite:///b", "not both"), ("--format pdf", "phh")]
)
def test_bad_arguments_are_explained(options, cause):
    done = floorcall("export", *options.split())
    assert done.exit_code == 2
    assert cause in done.stderr


def test_pokerstars_text_has_the_same_results_and_can_keep_to_one_players_view(room):
    room.open(stacks=(200, 90, 35), commission=Commission(percent=10), decimals=2)
    for _ in range(2):
        room.play_hand()
    phh, text, own = (
        floorcall("export", "--data", room.folder, *options.split()).stdout
        for options in ("", "--format pokerstars", "--format pokerstars --player BO")
    )
    results = [[hand.outcome.hand.finishing_stacks for hand in audited(each)] for each in (phh, text, own)]
    assert results[0] == results[1] == results[2]
    assert set(re.findall(r"Dealt to (\w+)", own)) == {"bo"}
    assert floorcall("export", "--data", room.folder, "--player", "di").exit_code == 2


def test_a_game_that_pokerstars_text_lacks_is_reported(room):
    room.open("nsw", "two-card-manila", "pot-limit", stacks=(200, 90))
    room.play_hand()
    done = floorcall("export", "--data", room.folder, "--format", "pokerstars")
    assert (done.exit_code, done.stdout) == (1, "")
    assert "Kitchen, hand 1 is left out. PokerStars text cannot express Two-card Manila" in done.stderr
