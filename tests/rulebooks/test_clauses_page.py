"""What floorcall says that it does with each clause."""

from docs import write_clauses
from floorcall.rulebooks import clause, clauses, rulebook, rulebook_ids
from floorcall.rulebooks.files import has_data, read_data

PUBLISHED = [id for id in rulebook_ids() if has_data(f"clauses/{id}")]


def test_the_page_is_as_the_catalogue_would_write_it():
    assert write_clauses.PAGE.read_text("utf-8") == write_clauses.page(), "Run: python -m docs.write_clauses"


def test_every_clause_has_one_of_the_four_words():
    words = [entry.does for id in PUBLISHED for entry in clauses(rulebook(id)) if entry.does]
    assert (len(words), set(words)) == (698, set(write_clauses.MEANINGS))


def test_each_departure_from_a_kind_names_a_clause():
    for data in (read_data(f"clauses/{id}") for id in PUBLISHED):
        assert data["in_floorcall"].keys() <= data["clauses"].keys()


def test_a_clause_says_what_is_done_and_what_is_left():
    said = [clause(each).in_floorcall for each in ("nsw 7.9", "nsw 2.2", "nsw 1.1", "nsw 7", "standard least-raise")]
    assert said == ["Enforces it.", "Leaves it.", "", "", ""]
    assert clause("nsw 5.3").in_floorcall.startswith("Displays it. Left to people: the cut and the shoe.")
