import json
import subprocess
import tomllib
from itertools import islice
from pathlib import Path

import pytest

from floorcall import Hand, IllegalAction, IllegalSign, TableSign, histories
from floorcall.practice.simulation import simulate
from floorcall.rulebooks import (
    BadHouseRules,
    carried_house_rules,
    check_dealable,
    clause,
    combinations,
    compare,
    no_rulebook_files,
    read_house_rules,
    rulebook,
    rulebook_ids,
    terms_of,
    usual_sign,
)
from floorcall.rulebooks.files import DATA
from floorcall.rulebooks.house_checks import faults_in
from floorcall.rulebooks.toml_lines import key_lines
from tests.support.command_line import COMMAND
from tests.support.rooms import Room

EXAMPLES = Path(__file__).parents[2] / "examples" / "house-rules"
CAP_OF_ONE = 'extends = "adelaide"\n[rules]\nraise_cap = 1\n'


@pytest.fixture
def write(tmp_path):
    def write(text, name="corner.toml"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def faults(path):
    with pytest.raises(BadHouseRules) as caught:
        read_house_rules(path)
    return caught.value.faults


def exported(sign):
    state, _ = next(simulate(sign, 2, 1))
    return histories.write_phh(1, state.terms, state.posts, state.facts, state.pack.faces)


def replayed(text, folder=None):
    return histories.replay(next(histories.read_phh(text.splitlines(keepends=True))), None, folder)


def test_a_bare_value_governs_play_and_is_cited_by_its_name(write):
    hand = Hand(TableSign(rulebook=write(CAP_OF_ONE), blinds=(1, 2)), stacks=[200] * 3, seed=1)
    hand.raise_to(4)
    with pytest.raises(IllegalAction) as caught:
        hand.raise_to(8)
    assert caught.value.clause == "corner raise-cap"
    assert clause("corner raise-cap").gist == "Raise cap: 1."


def test_the_example_gives_the_button_the_small_blind_heads_up():
    def opener(book):
        return Hand(TableSign(rulebook=book, blinds=(1, 2)), stacks=[200, 200], seed=1).options.player

    assert (opener("adelaide"), opener(str(EXAMPLES / "riverside.toml"))) == (0, 1)


def test_a_comparison_leaves_out_what_house_rules_have_overruled():
    [position] = compare("heads_up", [read_house_rules(EXAMPLES / "riverside.toml")]).positions
    assert [each.clause for each in position.provisions] == ["adelaide 96", "riverside heads-up"]


def test_a_house_clause_has_its_own_number_and_gist():
    read_house_rules(EXAMPLES / "kitchen-table.toml")
    entry = clause("kitchen-table 1")
    assert (entry.gist, entry.area) == ("Nobody takes anything from the pot.", "commission")
    assert (entry.settings, entry.published_as) == (("commission",), "House rules of Kitchen table")


def test_files_extend_one_another_and_each_keeps_its_citations(write):
    write(CAP_OF_ONE, "group.toml")
    book = read_house_rules(write('extends = "group.toml"\n[[where]]\nwhen.private = true\nraise_cap = "none"\n'))
    cited = [each.clause for each in compare("raise_cap", [book]).positions[0].provisions]
    assert cited == ["group raise-cap", "corner raise-cap"]
    assert terms_of(TableSign(rulebook=book.id, blinds=(1, 2))).rules.decks.clause == "adelaide 7"
    assert clause("group raise-cap").settings == ("raise_cap",)


def test_an_edit_makes_a_new_edition_and_leaves_the_old_one_alone(write):
    before = TableSign(rulebook=write(CAP_OF_ONE), blinds=(1, 2))
    assert terms_of(before).rules.raise_cap.value == 1
    after = TableSign(rulebook=write(CAP_OF_ONE.replace("1", "5")), blinds=(1, 2))
    assert [terms_of(sign).rules.raise_cap.value for sign in (before, after)] == [1, 5]
    assert clause("corner raise-cap").gist == "Raise cap: 5."


def test_an_edit_to_the_file_beneath_makes_a_new_edition_too(write):
    write(CAP_OF_ONE, "group.toml")
    path = write('extends = "group.toml"')
    before = read_house_rules(path)
    write(CAP_OF_ONE.replace("1", "5"), "group.toml")
    assert read_house_rules(path).id != before.id


def test_the_id_depends_on_what_the_file_says_and_not_on_where_or_how_it_is_saved(write, tmp_path):
    id = read_house_rules(write(CAP_OF_ONE)).id
    copy = tmp_path / "Copy of rules (2).TOML"
    copy.write_bytes(f'# Café\nid = "corner"\n{CAP_OF_ONE}'.replace("\n", "\r\n").encode("utf-16"))
    assert TableSign(rulebook=copy, blinds=(1, 2)).rulebook == id


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("[rules]\nraise_cpa = 4", 3, 'no setting "raise_cpa". Did you mean "raise_cap"?'),
        ("[rules]\nraise-cap = 4", 3, 'Did you mean "raise_cap"?'),
        ("\n[rule]\nraise_cap = 4", 3, 'Did you mean "rules"?'),
        ("[where]\nraise_cap = 4", 2, "Write it as [[where]]"),
        ("raise_cap = 4", 2, "belongs beneath [rules]"),
        ('[rules]\nname = "Ours"', 3, "belongs at the top"),
        ('[rules]\nraise_cap = "4"', 3, "Did you mean 4?"),
        ("[rules]\nraise_cap = -1", 3, 'a whole number from 0 or "none"'),
        ("[rules]\nraise_cap = 2024-01-01", 3, "a whole number"),
        ("[rules]\nmost_boards = 99999999999", 3, "too large"),
        ('[rules]\njoker = "no"', 3, "Did you mean false?"),
        ('[rules]\nheads_up = "button posts"', 3, 'Did you mean "button-posts"?'),
        ('[rules]\nlimits = "no-limit"', 3, 'Did you mean ["no-limit"]?'),
        ("[rules]\nlimits = []", 3, "at least one item"),
        ("[rules]\ndecks = [52, 37]", 3, "Did you mean 36?"),
        ('[rules]\ngames = [\n"holdem",\n"omah",\n]', 3, 'no game "omah". Did you mean "omaha"?'),
        ('[rules]\nhand_order = ["royal-flush", "flush"]', 3, 'leaves out "straight-flush", "four-of-a-kind"'),
        ("[rules]\nblind_count = [3, 2]", 3, "Did you mean [2, 3]?"),
        ("[rules]\npercent_range = [nan, 5]", 3, "from 0 to 100"),
        ("[rules]\nleast_raise = 2", 3, "takes no value"),
        ('[rules]\nraise_cap.clause = "4"', 3, "needs a value"),
        ("[rules.raise_cap]\nvalue = 4\nclause = 4.10", 4, "its number in quotes"),
        ('[rules]\nraise_cap = { value = 4, gits = "Four" }', 3, 'Did you mean "gist"?'),
        ("[rules]\n\njoker = true", 4, 'needs a place for "five-of-a-kind"'),
        ('[[where]]\nwhen.game = "holdem"\nhole_packets = ["ddd"]', 4, 'first deals "dd"'),
        ("[rules]\nmost_players = 1", 3, "at least 2"),
        ("[[where]]\nraise_cap = 4", 2, "needs a condition"),
        ('[[where]]\nwhen.deck = 52\n[[where]]\nwhen.gam = "holdem"', 5, 'Did you mean "game"?'),
        ('[[where]]\nwhen = { limit = ["fixed"] }', 3, 'Did you mean "fixed-limit"?'),
        ("[[where]]\nwhen.tournament = 1", 3, "Did you mean true?"),
        ("[[where]]\nwhen.round = 2\nraise_cap = 4", 4, "holds for the whole hand"),
        ('id = "nsw"', 2, 'The id "nsw" is taken'),
        ('id = "My Room"', 2, "lower-case letters"),
        ('name = "\\u001b[2J"', 2, "printable text"),
        ("[rules]\nraise_cap = none", 3, "Words go in quotes"),
        ("[rules]\nraise_cap = \u201cnone\u201d", 3, "left double quotation mark"),
    ],
)
def test_a_fault_is_told_with_its_file_its_line_and_the_nearest_choice(write, text, line, words):
    path = write(f'extends = "adelaide"\n{text}\n')
    [fault] = faults(path)
    assert fault.startswith(f"{path}, line {line}: ")
    assert words in fault


def test_lines_are_found_past_strings_that_look_like_keys():
    text = 'title = """\n[rules]\njoker = 1\n"""\n[rules] # [[where]]\n"joker" = 2\n'
    text += "[[where]]\n[[where]]\n[where.when]\nx = 1"
    lines = key_lines(text)
    assert (lines["rules", "joker"], lines["where", 1, "when", "x"]) == (6, 10)


def test_a_missing_or_misspelt_parent_and_a_circle_are_refused(write):
    assert "Say which rulebook" in faults(write(""))[0]
    assert 'Did you mean "extends"?' in faults(write('extend = "nsw"'))[0]
    assert (
        "line 2: There is no rulebook 'adelade'. Did you mean \"adelaide\"?"
        in faults(write('\nextends = "Adelade"'))[0]
    )
    assert "line 1: There is no file" in faults(write('extends = "gone.toml"'))[0]
    write('extends = "corner.toml"', "other.toml")
    assert "corner.toml extends other.toml extends corner.toml" in faults(write('extends = "other.toml"'))[0]


def test_files_past_the_limits_are_refused(write):
    assert "the limit is 65,536 bytes" in faults(write(CAP_OF_ONE + "#" * 70_000))[0]
    assert "nested too deeply" in faults(write("x = " + "[" * 20_000))[0]
    paths = [write(f'extends = "f{n + 1}.toml"', f"f{n}.toml") for n in range(10)]
    assert "At most 8 files" in faults(paths[0])[0]


@pytest.mark.parametrize("id", rulebook_ids())
def test_whatever_a_shipped_rulebook_says_house_rules_may_say(id):
    data = tomllib.loads((DATA / f"{id}.toml").read_text(encoding="utf-8"))
    found = [message for _, message in faults_in({"extends": "standard"} | data)]
    # A text may state an unchanged rule afresh for each round, which a room has no need to do.
    assert [message for message in found if "when.round" not in message] == []


@pytest.mark.parametrize(
    "rules",
    ["blind_count = [3, 3]", "blind_count = [1, 1]", 'antes = "required"', 'awards = ["low"]', 'openings = ["C"]'],
)
def test_rules_unlike_any_published_ones_can_still_be_dealt(write, rules):
    book = read_house_rules(write(f'extends = "adelaide"\n[rules]\n{rules}'))
    for game, deck, limit in combinations(book.id):
        for state, _ in islice(simulate(usual_sign(book.id, game, limit, deck=deck), 4, 1), 3):
            assert sum(state.holdings()) == sum(state.starting)


def test_rules_that_leave_a_game_without_forced_bets_cannot_be_dealt(write):
    book = read_house_rules(write('extends = "nsw"\n[rules]\nblind_count = [0, 0]\n'))
    with pytest.raises(BadHouseRules, match="cannot deal no-limit holdem"):
        check_dealable(book)


def test_a_clash_under_a_narrow_condition_is_refused_with_the_sign(write):
    path = write('extends = "nsw"\n[[where]]\nwhen.private = true\njoker = true')
    with pytest.raises(IllegalSign, match="five-of-a-kind"):
        TableSign(rulebook=path, blinds=(1, 2), private=True, joker=True)


def test_an_exported_hand_holds_no_path_and_replays_elsewhere_without_the_file(write, tmp_path):
    path = write(CAP_OF_ONE)
    hands = write(exported(TableSign(rulebook=path, blinds=(1, 2))), "hands.phhs")
    path.unlink()
    assert str(tmp_path) not in hands.read_text()
    assert "Corner: agrees" in subprocess.check_output([*COMMAND, "replay", hands], text=True)


def test_rules_carried_in_a_hand_cannot_pass_for_another_edition(write):
    text = exported(TableSign(rulebook=write(CAP_OF_ONE), blinds=(1, 2)))
    assert replayed(text).status == "complete"
    assert "has been changed" in replayed(text.replace('cap\\":1', 'cap\\":2')).illegal.message


@pytest.mark.parametrize(
    "document",
    [
        "not JSON",
        "[]",
        "[" * 20_000,
        '[{"id": "x"}]',
        json.dumps([{"id": "nsw", "name": "N", "title": "N", "extends": "wa"}]),
        json.dumps([{"id": "x", "name": "X", "title": "X", "extends": str(EXAMPLES / "riverside.toml")}]),
        json.dumps([{"id": "x", "name": "X", "title": "X", "extends": "wa", "rules": {"joker": None}}]),
    ],
    ids=range(7),
)
def test_rules_carried_in_a_hand_are_checked_and_read_no_file(document):
    with pytest.raises(BadHouseRules, match="The hand's house rules"):
        carried_house_rules(document)


def test_a_hand_names_a_file_only_if_it_came_from_one(write, tmp_path):
    path, text = write(CAP_OF_ONE), exported(TableSign(rulebook="adelaide", blinds=(1, 2)))
    assert replayed(text.replace('"adelaide"', '"corner.toml"'), tmp_path).state.sign.rulebook.startswith("corner@")
    assert "There is no rulebook" in replayed(text.replace('"adelaide"', json.dumps(str(path)))).illegal.message


def test_no_name_is_taken_for_a_path_while_serving_other_people(write):
    path = str(write(CAP_OF_ONE))
    with pytest.raises(IllegalSign, match="There is no rulebook"):
        rulebook(path)
    with no_rulebook_files(), pytest.raises(IllegalSign, match="There is no rulebook"):
        TableSign(rulebook=path, blinds=(1, 2))
    assert TableSign(rulebook=path, blinds=(1, 2)).rulebook.startswith("corner@")


@pytest.mark.slow
def test_a_stored_table_opens_and_exports_in_a_process_that_never_saw_the_file(write, tmp_path):
    path, room = write(CAP_OF_ONE), Room(tmp_path / "room")
    book = read_house_rules(path)
    room.open(book.id)
    room.wait_for_table()
    room.finish_hand()
    room.close()
    path.unlink()

    hands = subprocess.check_output([*COMMAND, "export", "--data", room.folder], text=True)
    assert f'_rulebook = "{book.id}"' in hands
    assert replayed(hands).agrees
    script = (
        "import asyncio, sys; from floorcall.service import Service; from floorcall.store import Store\n"
        "with Store.open(sys.argv[1]) as store:\n"
        "    print(asyncio.run(Service(store).online.view(sys.argv[2], None)).table.sign.rulebook)"
    )
    assert subprocess.check_output([COMMAND[0], "-c", script, room.folder, room.table], text=True).strip() == book.id
