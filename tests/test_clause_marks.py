"""The marks on the other tests, held against the catalogue of clauses."""

import pytest

from floorcall.rulebooks import clauses, rulebook, rulebook_ids


@pytest.fixture
def marked(request):
    config = request.config
    if config.args != config.getini("testpaths"):
        pytest.skip("only some of the tests were collected")
    return config.clauses_marked


@pytest.fixture
def catalogue():
    return {entry.citation: entry for book in rulebook_ids() for entry in clauses(rulebook(book))}


def test_every_mark_names_a_clause(marked, catalogue):
    assert marked - catalogue.keys() == set()


def test_every_clause_that_software_can_serve_has_a_test(marked, catalogue):
    published = {name: entry for name, entry in catalogue.items() if entry.book != "standard"}
    due = {name for name, entry in published.items() if entry.kind not in ("physical", "definitions", "empty")}
    assert len(due) > 650
    assert due - marked == set()
