import re
from collections import Counter
from decimal import Decimal
from random import Random

import pytest

from floorcall.cards import parse_cards
from floorcall.inputs import BadInput
from floorcall.practice import TOPICS, Case, Drill, Mark, result, rule_on_case, situation, topics_of
from floorcall.practice.betting_questions import commission, commission_on_blinds, largest_raise
from floorcall.practice.hand_questions import who_wins
from floorcall.practice.pot_questions import side_pots
from floorcall.practice.ruling_questions import ruling
from floorcall.rulebooks import Commission, Refusal, clause, read_house_rules, rulebook, rulebook_ids, usual_sign


def answers(question):
    return [part.in_words(part.right) for part in question.parts]


def marked(question, *typed):
    return question.is_right([part.read(text) for part, text in zip(question.parts, typed, strict=True)])


def cards(text):
    return tuple(parse_cards(text))


def questions(book, topic, count):
    drill = Drill(book, (topic,), count, seed=7)
    return [drill.question(index) for index in range(count)]


def test_two_all_ins_make_three_pots_and_each_has_its_own_players():
    question = side_pots("nsw", [40, 100, 250, 250])
    assert marked(question, "160", "1 2 3 4", "$180", "4, 3, 2", "300.00", "3 4")
    assert not marked(question, "160", "1 2 3 4", "180", "1 2 3 4", "300", "3 4")
    assert "60 + 60 + 60 = 180. Seats 2, 3 and 4 can win it." in question.working[1].text
    assert question.clauses == ["nsw 12.5"]


def test_a_folded_players_chips_are_in_the_pots_that_they_cannot_win():
    assert marked(side_pots("nsw", [60, 40, 100, 100], folded=[0]), "160", "2 3 4", "140", "3 4")


@pytest.mark.clause("nsw 8.8.7")
@pytest.mark.parametrize(("limit", "most"), [("pot-limit", "250"), ("half-pot", "150")])
def test_the_largest_raise_facing_50_into_100(limit, most):
    question = largest_raise("nsw", limit, 100, [50])
    assert question.story == ("The pot is 100.", "Seat 1 bets 50.")
    assert answers(question) == [most]
    assert question.clauses == ["nsw 8.8.7"]


def test_a_bettor_who_is_raised_calls_only_the_difference():
    question = largest_raise("nsw", "pot-limit", 100, [50, 150, 150, 150, 150])
    assert answers(question) == ["1,000"]
    assert "Seat 1 first calls 100, having 50 in already" in question.working[1].text


@pytest.mark.clause("canberra 15.2")
@pytest.mark.parametrize(("pot", "taken"), [(19, "0"), (20, "1"), (59, "2")])
def test_canberras_five_per_cent_is_rounded_down(pot, taken):
    question = commission("canberra", Commission(percent=5, cap=10), pot)
    assert question.story[0] == f"The pot is {pot}."
    assert answers(question) == [taken]
    assert "canberra 15.2(a)" in question.clauses


def test_commission_spares_an_uncalled_bet_and_blinds_alone_and_stops_at_the_cap():
    charges = Commission(percent=10, cap=15)
    assert answers(commission("nsw", charges, 110, uncalled=30)) == ["8"]
    assert answers(commission("nsw", charges, 240)) == ["15"]
    assert answers(commission_on_blinds("nsw", charges, 25)) == ["0"]
    assert answers(commission_on_blinds("christchurch", charges, 25)) == ["5"]


@pytest.mark.clause("canberra 3.4")
@pytest.mark.clause("canberra 9.1")
def test_in_short_deck_manila_a_flush_beats_a_full_house():
    sign = usual_sign("canberra", "two-card-manila", "no-limit", deck=32)
    question = who_wins(sign, [cards("Ah8h"), cards("KsKd")], cards("KhQh9h9c7s"))
    assert answers(question) == ["Seat 1"]
    assert question.winning_cards == set(cards("Ah8hKhQh9h"))
    assert question.clauses == ["canberra 9.1", "canberra 3.4"]


def test_one_heart_makes_no_flush_where_both_hole_cards_play():
    holes, board = [cards("AhQc"), cards("8s8d")], cards("KhQh9h8hTs")
    assert answers(who_wins(usual_sign("nsw", "two-card-manila", "no-limit"), holes, board)) == ["Seat 2"]
    assert answers(who_wins(usual_sign("nsw", "holdem", "no-limit"), holes, board)) == ["Seat 1"]


def test_a_rulings_wrong_choices_include_other_rulebooks_outcomes():
    case = Case(situation("silent-chips"), {})
    question = ruling("canberra", case, Random(1))
    assert answers(question) == ["Seat 2 calls 100."]
    assert rule_on_case(case, rulebook("nsw")).outcome in question.parts[0].choices


@pytest.mark.parametrize("topic", TOPICS)
@pytest.mark.parametrize("book", rulebook_ids())
@pytest.mark.slow
def test_every_question_has_one_right_answer_and_a_working(book, topic):
    for question in questions(book, topic, 30):
        for part in question.parts:
            if part.kind == "amount":
                assert part.read(part.in_words(part.right)) == part.right >= 0
            else:
                assert len(set(part.choices)) == len(part.choices) > 1
                assert set() < part.right <= set(range(len(part.choices)))
                assert part.kind == "some" or len(part.right) == 1
        right = [part.right for part in question.parts]
        assert question.is_right(right)
        assert not question.is_right([Decimal(-1), *right[1:]])
        assert question.clauses
        assert all(clause(citation).gist for citation in question.clauses)
        for step in question.working:
            for terms, total in re.findall(r"([\d,]+(?: \+ [\d,]+)+) = ([\d,]+)", step.text):
                assert sum(map(int, terms.replace(",", "").split("+"))) == int(total.replace(",", ""))


def test_showdowns_favour_the_traps():
    verdicts = Counter(
        "order"
        if " cards, " in question.working[-1].text
        else "close"
        if "other cards" in question.working[-1].text
        else ""
        for question in questions("canberra", "hands", 40)
    )
    assert min(verdicts["order"], verdicts["close"]) >= 5


def test_the_same_seed_gives_the_same_questions_however_the_topics_are_listed():
    def asked(topics, seed):
        return [Drill("nsw", topics, 10, seed).question(index) for index in range(10)]

    topics = tuple(TOPICS)
    assert asked(topics, 3) == asked(topics[::-1], 3) != asked(topics, 4)


def test_the_result_counts_accuracy_time_and_the_clauses_of_wrong_answers():
    drill = Drill("nsw", ("pots", "limits"), 4, 1)
    outcome = result(drill, [Mark(True, 30), Mark(False, 45), Mark(True, 20), Mark(False, 10)])
    assert (outcome.total.percent, outcome.total.time) == (50, "1:45")
    assert {title: score.right for title, score in outcome.by_topic.items()} == {"Side pots": 2, "Pot limits": 0}
    assert outcome.missed == {"nsw 8.8.7": 2}


def test_a_missed_clause_and_its_sub_clause_are_one_line():
    drill = Drill("nsw", ("commission",), 20, 1)
    assert any("nsw 3.3.1.2" in drill.question(index).clauses for index in range(20))
    missed = result(drill, [Mark(False, 1)] * 20).missed
    assert (missed["nsw 3.3.1"], "nsw 3.3.1.2" in missed) == (20, False)


@pytest.mark.parametrize("typed", ["", "0", "5", "one", "1 2 x"])
def test_an_answer_that_cannot_be_read_is_not_marked(typed):
    with pytest.raises(BadInput, match="Pick one or more of the 4"):
        side_pots("nsw", [40, 100, 250, 250]).parts[1].read(typed)


@pytest.mark.parametrize(
    ("book", "topics", "count", "complaint"),
    [
        ("vegas", ("pots",), 5, "no rulebook 'vegas'"),
        ("nsw", (), 5, "at least one topic"),
        ("nsw", ("odds",), 5, "no questions on 'odds'"),
        ("nsw", ("pots",), 101, "1 to 100 questions"),
    ],
)
def test_an_impossible_drill_is_refused(book, topics, count, complaint):
    with pytest.raises(Refusal, match=complaint):
        Drill(book, topics, count, 1)


def test_house_rules_are_drilled_only_on_what_they_have(tmp_path):
    path = tmp_path / "pub.toml"
    path.write_text('name = "Pub"\nextends = "adelaide"\n[rules]\ncommission = false\nlimits = ["no-limit"]\n')
    assert topics_of(read_house_rules(path).id) == ("pots", "hands", "rulings")
