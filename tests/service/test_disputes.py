"""Disputes: the decision, the complainant's rights, and each rulebook's way to a review."""

import pytest

from floorcall.room.incidents.follow_up import ask_for_review, decide, notify, review, tell_rights
from floorcall.room.incidents.report import Decision
from floorcall.room.live import commands as c
from tests.support.incidents import clauses_of
from tests.support.live import refusal


def lost_dispute(book, rulebook, topic="dispute", by="supervisor"):
    book.live.open(rulebook)
    decision = Decision("It was a call", unsatisfied=True)
    return book.write(topic, "Kim", account="Says it was a raise", decision=decision, by=by)


@pytest.mark.clause("nsw 27.15")
def test_a_floor_call_is_answered_and_the_player_told_of_the_right_to_complain(book, live):
    live.open("nsw").do(c.CallFloor("Kim disputes the raise"))
    incident = book.write(
        "dispute", "Kim", account="Says it was a raise", decision=Decision("A call", True), answers_call=True
    )
    assert book.room.call(book.room.service.live.floor()).tables[0].call is None
    assert book.room.call(book.room.service.incidents.outstanding()) == [incident]
    assert incident.outstanding == "Rights to be told"
    told = book.follow(incident, tell_rights)
    assert "complain to an inspector" in told.entries[-1].text
    assert (told.entries[-1].clause, told.outstanding) == ("nsw 27.15", "")
    assert refusal(book.follow, told, decide, decision=Decision("A raise after all"))[0] == "decided"


@pytest.mark.clause("nsw 27.14")
def test_a_dispute_goes_to_a_supervisor_and_on_review_to_a_manager(book, live):
    live.open("nsw")
    incident = book.write("dispute", "Kim", account="Says it was a raise", by="dealer")
    assert refusal(book.follow, incident, ask_for_review, letter="") == ("undecided", "nsw 27.14")
    assert refusal(book.follow, incident, decide, by="dealer", decision=Decision("A call"))[0] == "not-allowed"
    book.follow(incident, decide, decision=Decision("A call", unsatisfied=True, told=True))
    finding = {"upheld": False, "finding": "The word came first"}
    assert refusal(book.follow, incident, review, by="manager", **finding)[0] == "no-review"
    assert book.follow(incident, ask_for_review, letter="").outstanding == "Under review"
    assert refusal(book.follow, incident, review, **finding) == ("not-allowed", "nsw 27.14")
    reviewed = book.follow(incident, review, by="manager", **finding)
    assert (reviewed.entries[-1].text, reviewed.outstanding) == (
        "Overturned on review by Manager: The word came first",
        "",
    )
    assert refusal(book.follow, incident, ask_for_review, letter="")[0] == "reviewed"


@pytest.mark.clause("nsw 27.14")
def test_nobody_reviews_their_own_decision(book):
    incident = book.follow(lost_dispute(book, "nsw", by="manager"), ask_for_review, letter="")
    assert refusal(book.follow, incident, review, by="manager", upheld=True, finding="Right")[0] == "not-allowed"


@pytest.mark.clause("canberra 19.4")
def test_the_commission_reviews_on_a_spoken_request(book):
    incident = book.follow(lost_dispute(book, "canberra"), tell_rights)
    assert "to review this decision" in incident.entries[-1].text
    incident = book.follow(incident, ask_for_review, letter="")
    book.follow(incident, notify, whom="The Commission, by email")
    incident = book.follow(incident, review, upheld=True, finding="No error")
    assert incident.entries[-1].text == "Upheld on review by the ACT Gambling and Racing Commission: No error"
    assert set(clauses_of(incident)) == {"canberra 19.4"}


@pytest.mark.parametrize(
    ("topic", "clause"),
    [
        pytest.param("uncovered_dispute", "adelaide 82", marks=pytest.mark.clause("adelaide 82")),
        pytest.param("dispute", "adelaide 83", marks=pytest.mark.clause("adelaide 83")),
    ],
)
def test_the_inspectorate_reviews_only_on_a_written_request(book, topic, clause):
    incident = lost_dispute(book, "adelaide", topic)
    assert refusal(book.follow, incident, ask_for_review, letter=" ") == ("in-writing", clause)
    entry = book.follow(incident, ask_for_review, letter="Letter of 3 May").entries[-1]
    assert entry.text == "A review by the Government Inspectorate was asked for, in writing: Letter of 3 May"


@pytest.mark.clause("adelaide 84")
def test_an_unresolved_dispute_stays_open_until_both_rights_are_told(book):
    incident = lost_dispute(book, "adelaide")
    assert incident.outstanding == "Rights to be told"
    entry = book.follow(incident, tell_rights).entries[-1]
    assert "speak to an inspector if one is here, or write to the Government Inspectorate" in entry.text
    assert entry.clause == "adelaide 84"
    assert book.write("dispute", "Lee", account="Short paid", decision=Decision("Paid in full")).outstanding == ""


@pytest.mark.clause("christchurch 55")
def test_where_management_has_the_last_word_there_is_no_review(book):
    incident = lost_dispute(book, "christchurch")
    assert incident.outstanding == ""
    assert refusal(book.follow, incident, ask_for_review, letter="Letter") == ("final", "christchurch 55")
