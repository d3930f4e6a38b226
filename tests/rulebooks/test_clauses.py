import csv
import re
import subprocess
import sys

import pytest
from msgspec.structs import asdict

from floorcall.rulebooks import (
    Refusal,
    clause,
    clauses,
    clauses_within,
    combinations,
    compare,
    rulebook,
    rulebook_ids,
    rules_for,
    search,
    setting_types,
    settings_about,
)
from floorcall.rulebooks.book import Situation
from floorcall.rulebooks.catalogue import UnknownClause
from floorcall.rulebooks.files import has_data, read_data
from floorcall.rulebooks.schema import conditions

BOOKS = [rulebook(id) for id in rulebook_ids()]
PUBLISHED = [book for book in BOOKS if has_data(f"clauses/{book.id}")]


def positions(setting):
    return {position.book: position for position in compare(setting, BOOKS).positions}


def found(words):
    return [entry.citation for entry in search(words, BOOKS)]


def test_the_catalogue_has_every_published_clause(shared):
    with (shared / "rulebooks" / "clauses.tsv").open(encoding="utf-8") as file:
        rows = [tuple(row) for row in csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE)][1:]
    entries = [entry for book in PUBLISHED for entry in clauses(book) if entry.kind not in ("definitions", "empty")]
    assert len(rows) == 698
    assert sorted((each.book, each.number, each.kind, each.area, each.gist) for each in entries) == sorted(rows)


def test_every_clause_known_to_be_faulty_has_a_reading(shared):
    text, citations = (shared / "rulebooks" / "errata.md").read_text(encoding="utf-8"), []
    for part in text.split("\n## ")[2:]:
        for heading in re.findall(r"^- (?:★ )?\*\*(.+?)\*\*", part, re.MULTILINE):
            numbers = re.findall(r"(?<!\()A?\d[\d.]*[a-i]?", heading)
            citations += [f"{part.split()[0]} {number}" for number in numbers]
    assert len(citations) > 300
    for citation in citations:
        entry = clause(citation)
        assert any(each.readings for each in (entry, *clauses_within(rulebook(entry.book), entry))), citation


@pytest.mark.parametrize("book", PUBLISHED, ids=lambda book: book.id)
def test_every_reading_belongs_to_a_clause(book):
    for reading in read_data(f"clauses/{book.id}")["readings"]:
        for number in reading["on"]:
            assert reading["adopted"] in [each.adopted for each in clause(f"{book.id} {number}").readings]


@pytest.mark.parametrize("book", BOOKS, ids=lambda book: book.id)
def test_every_citation_in_the_data_resolves_and_lists_its_setting(book):
    for layer in book.own_layers:
        for setting, entry in layer.settings.items():
            assert setting in clause(entry["clause"]).settings, entry["clause"]


def test_every_setting_has_a_gist_of_standard_practice():
    assert rulebook("standard").layers[0].gists.keys() == setting_types().keys()


def test_every_condition_lists_its_values():
    assert conditions().keys() == set(Situation.__struct_fields__)


@pytest.mark.parametrize(
    ("citation", "entry"),
    [
        ("nsw 3.3.1.2", "nsw 3.3.1"),
        ("nsw 7.1", "nsw 7.1"),
        ("nsw 7.10", "nsw 7.10"),
        ("nsw 7.10.1", "nsw 7.10"),
        ("nsw 8.2.1.3", "nsw 8.2.1"),
        ("nsw 8.8", "nsw 8.8"),
        ("nsw 1.1", "nsw 1.1"),
        ("wa 8", "wa 8"),
        ("canberra 15.2(a)", "canberra 15.2"),
        ("adelaide 43f", "adelaide 43"),
        ("adelaide 72(a)", "adelaide 72a"),
        ("adelaide A7", "adelaide A7"),
        ("Adelaide a7(f)", "adelaide A7"),
        ("christchurch 41(IV)", "christchurch 41"),
        ("standard least-raise", "standard least-raise"),
    ],
)
def test_a_citation_finds_its_own_entry_or_its_parent(citation, entry):
    assert clause(citation).citation == entry


@pytest.mark.parametrize("citation", ["nsw 7.19", "nsw 8.8.10", "wa 8.9", "nsw", "", "vegas 1", "standard least"])
def test_a_clause_that_does_not_exist_is_not_given_a_neighbours_entry(citation):
    with pytest.raises(UnknownClause):
        clause(citation)


def test_an_entry_has_its_title_settings_and_readings():
    assert clause("standard least-raise").gist.startswith("A raise is by at least")
    assert clause("adelaide 43f").published_as.startswith("SkyCity Adelaide")
    assert "ace_low_straights" in clause("adelaide 43f").settings
    assert "the second as 26.35" in clause("nsw 26.1").readings[0].adopted
    assert not clause("nsw 7.1").readings


def test_a_section_lists_what_it_holds():
    numbers = [entry.number for entry in clauses_within(rulebook("nsw"), clause("nsw 3.3"))]
    assert numbers == ["3.3.1", "3.3.2", "3.3.3"]
    assert clauses_within(rulebook("nsw"), clause("nsw 7.1")) == []


def test_search_needs_every_word_whatever_its_ending():
    assert found("string bets")[:2] == ["nsw 7.10", "adelaide 71"]
    assert found("String Betting") == found("string bet")
    assert "nsw 8.1" not in found("string bet")  # which speaks of the betting structure
    assert found("rabbits hunted")[0] == "christchurch 15"
    assert found("rake") == found("commission") != []
    assert found("rabbit straddle") == found("") == found("the") == found("(*") == []


def test_search_puts_gists_before_readings_and_takes_numbers():
    straddles = found("straddle")
    assert straddles.index("adelaide A7") < straddles.index("nsw 11.1")
    assert found("nsw 7.9") == ["nsw 7.9"]
    assert found("8.4") == ["nsw 8.4", "canberra 8.4", "adelaide 8", "christchurch 8", "wa 8.4"]


def test_a_long_search_is_refused():
    with pytest.raises(Refusal, match="at most 200"):
        found("raise " * 1000)


def test_a_topic_finds_its_settings():
    assert settings_about("raise-cap") == settings_about("Raise cap") == ["raise_cap"]
    assert {"most_straddles", "straddle_step"} <= set(settings_about("straddles"))


def test_a_comparison_gives_each_provision_and_tells_silence():
    caps = positions("raise_cap")
    assert [(each.when, each.value, each.clause) for each in caps["nsw"].provisions] == [
        ("", "none", "nsw 8.8.8"),
        ("fixed-limit", 3, "nsw 8.8.9"),
    ]
    assert not caps["nsw"].silent
    assert (caps["wa"].provisions, caps["wa"].silent) == ([], True)
    short_decks_only = positions("hand_order")["christchurch"]
    assert short_decks_only.provisions
    assert short_decks_only.silent
    assert not positions("dealing")["nsw"].silent  # it has a clause for each of its games


@pytest.mark.parametrize("book", PUBLISHED, ids=lambda book: book.id)
def test_a_rulebook_is_called_silent_wherever_a_table_falls_through_to_standard(book):
    tables = [rules_for(book.id, game, deck=deck, limit=limit) for game, deck, limit in combinations(book.id)]
    unanswered = {name for rules in tables for name, rule in asdict(rules).items() if "standard" in rule.clause}
    assert unanswered <= {name for name in setting_types() if compare(name, [book]).positions[0].silent}


def test_making_a_sign_does_not_read_the_catalogue():
    script = (
        "import sys; opened = []; sys.addaudithook(lambda event, args: event == 'open' and opened.append(args[0]))\n"
        "import floorcall; floorcall.TableSign(rulebook='nsw', blinds=(1, 2))\n"
        "from pathlib import Path; print({Path(name).parent.name for name in map(str, opened) if '.toml' in name})"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "{'data'}\n"
