import json
import re
import shutil
from pathlib import Path

import pytest

from tests.support.command_line import floorcall

ROOT = Path(__file__).parents[2]
RIVERSIDE = ROOT / "examples" / "house-rules" / "riverside.toml"


def output(*arguments):
    result = floorcall(*arguments)
    assert result.exit_code == 0, result.output
    return result.stdout


def lines(*arguments):
    return [" ".join(line.split()) for line in output("rules", *arguments).splitlines()]


def test_list_gives_the_rulebooks_or_one_rulebooks_clauses_by_area():
    assert "christchurch Christchurch Casinos Ltd, Poker Rules - General (55 clauses)" in lines("list")
    listed = lines("list", "wa")
    assert listed[listed.index("Commission") + 1].startswith("4.1* Posted rake")
    misdeals = json.loads(output("rules", "list", "nsw", "--area", "misdeals", "--json"))
    assert {entry["area"] for entry in misdeals} == {"misdeals"}
    assert "25.7" in [entry["number"] for entry in misdeals]


def test_show_gives_a_clause_with_its_title_and_reading():
    shown = lines("show", "nsw", "26.1")
    assert shown == lines("show", "NSW 26.1")
    assert shown[0] == "nsw 26.1: Boxed card is discarded and dealing carries on"
    assert "Casino Control Act 1992" in shown[1]
    assert "floorcall Enforces it." in shown
    assert "Reading The first is cited as 26.1 and the second as 26.35." in shown
    assert json.loads(output("rules", "show", "canberra", "15.2(a)", "--json"))["number"] == "15.2"
    assert "the button posts" in lines("show", RIVERSIDE, "heads-up")[0]


def test_show_gives_the_settings_for_a_game_and_limit():
    assert "raise_cap 3 (nsw 8.8.9)" in lines("show", "nsw", "--game", "omaha", "--limit", "fixed-limit")
    assert "raise_cap none (standard raise-cap)" in lines("show", "wa")
    settings = json.loads(output("rules", "show", RIVERSIDE, "--json"))["settings"]
    assert settings["heads_up"] == {"value": "button-posts", "clause": "riverside heads-up"}


def test_search_prints_a_line_for_each_clause_and_fails_on_none():
    assert [line[:11] for line in lines("search", "string", "bet", "--rulebook", "adelaide")] == ["adelaide 71"]
    assert floorcall("rules", "search", "zebra").exit_code == 1


def test_compare_sets_the_rulebooks_side_by_side_and_tells_silence():
    compared = lines("compare", "raise-cap")
    assert {"NSW none (nsw 8.8.8)", "fixed-limit: 3 (nsw 8.8.9)", "WA silent"} <= set(compared)
    assert "otherwise silent" in lines("compare", "hand_order", "--rulebook", "christchurch")
    topic = json.loads(output("rules", "compare", "rabbit", "--json"))["clauses"]
    assert ([entry["number"] for entry in topic["christchurch"]], topic["nsw"]) == (["15"], [])


def test_check_tells_what_a_sound_file_sets_or_every_fault(tmp_path):
    assert "riverside heads-up Heads up: button-posts (cash games)." in lines("check", RIVERSIDE)
    (path := tmp_path / "bad.toml").write_text('extends = "nsw"\n[rules]\njokr = true\ndecks = [51]\n')
    result = floorcall("rules", "check", path)
    assert result.exit_code == 1
    assert result.stderr.splitlines() == [
        f'floorcall: {path}, line 3: There is no setting "jokr". Did you mean "joker"?',
        f"floorcall: {path}, line 4: decks cannot include 51. Did you mean 52?",
    ]


def test_words_from_a_file_are_not_taken_for_markup(tmp_path):
    (path := tmp_path / "ours.toml").write_text('extends = "nsw"\nname = "[/bold] :smile:"')
    assert lines("check", path)[0].startswith("[/bold] :smile: is sound")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("list vegas", "Choose nsw"),
        ("list nsw --area bets", "betting"),
        ("list --area betting", "needs a rulebook"),
        ("show nsw 7.19", "NSW has no clause '7.19'"),
        ("show adelaide --game omaha", "Choose holdem (adelaide 11)"),
        ("show gone.toml", "does not exist"),
        ("compare raise_kap", "The nearest setting is raise_cap"),
    ],
)
def test_a_mistake_is_told_with_what_would_do(arguments, words):
    result = floorcall("rules", *arguments.split())
    assert result.exit_code == 2
    assert words in result.stderr


def test_simulate_and_replay_take_a_file_of_house_rules(tmp_path):
    played = output("simulate", "--rulebook", RIVERSIDE, "--players", 2, "--hands", 3, "--seed", 1)
    (hands := tmp_path / "hands.phhs").write_text(played)
    assert "3 complete and agreeing" in output("replay", hands, "--rulebook", RIVERSIDE)
    assert floorcall("replay", hands, "--rulebook", "adelaide").exit_code == 1

    shutil.copy(RIVERSIDE, tmp_path / "beside.toml")
    hands.write_text(re.sub("riverside@[0-9a-f]+", "beside.toml", re.sub("_house_rules.*", "", played)))
    assert "3 complete and agreeing" in output("replay", hands)


def test_a_room_does_not_start_on_faulty_or_clashing_house_rules(tmp_path):
    (tmp_path / "rules").mkdir()
    (path := tmp_path / "rules" / "riverside.toml").write_text('extends = "nsw"\n[rules]\njokr = true')
    assert f"{path}, line 3" in floorcall("serve", "--data", tmp_path, "--port", 0).stderr
    path.write_text('extends = "nsw"')
    clash = floorcall("serve", "--data", tmp_path, "--port", 0, "--rules", RIVERSIDE)
    assert 'both use the id "riverside"' in clash.stderr
