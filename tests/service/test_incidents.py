"""Breaches, their sanctions, and orders to a table."""

import pytest

from floorcall.engine import Muck
from floorcall.room.incidents import follow_up
from floorcall.room.incidents.incident import Person
from floorcall.room.incidents.topics import topics
from floorcall.room.live import commands as c
from floorcall.room.players import check_may_play
from floorcall.rulebooks import rules_for
from floorcall.service.acts import recorded_acts
from tests.support.hands import under
from tests.support.incidents import clauses_of
from tests.support.live import refusal

HOUR_MS = 3_600_000

BREACHES = {
    "device": ("nsw 27.1", "adelaide 85", "christchurch 51"),
    "voice_call": ("nsw 27.2", "christchurch 51"),
    "coaching": ("nsw 27.8", "canberra 19.7", "adelaide 75b", "christchurch 24"),
    "taking_advice": ("adelaide 75d",),
    "tournament_advice": ("nsw 28.9.1",),
    "sharing": ("nsw 26.8", "canberra 16.8", "christchurch 12"),
    "table_talk": ("adelaide 73",),
    "unprotected": ("canberra 16.4", "adelaide 47a", "christchurch 9"),
    "discards": ("nsw 26.9", "canberra 16.7", "christchurch 20"),
    "stub": ("nsw 26.10", "canberra 16.7", "adelaide 50", "christchurch 20"),
    "lending": ("nsw 8.6", "canberra 14.4", "adelaide 51"),
    "playing_for_another": ("canberra 14.4", "adelaide 36", "christchurch 18"),
    "side_bet": ("nsw 27.11", "canberra 19.8"),
    "collusion": ("canberra 16.1", "adelaide 75a"),
    "language": ("canberra 16.3", "adelaide 76a", "christchurch 50"),
    "signing": ("adelaide 76c",),
    "behaviour": ("nsw 27.13", "christchurch 2"),
    "order": ("nsw 26.11",),
    "staff_advice": ("nsw 27.7", "canberra 19.5", "adelaide 80"),
    "staff_procedure": ("canberra 19.5", "adelaide 3"),
    "tip": ("christchurch 52",),
    "dealer_playing": ("wa 1.1",),
}


@pytest.mark.parametrize(
    ("breach", "clause"),
    [
        pytest.param(breach, each, marks=pytest.mark.clause(each))
        for breach, cited in BREACHES.items()
        for each in cited
    ],
)
def test_a_breach_leaves_a_record_that_cites_its_clause(book, live, breach, clause):
    live.open(clause.split()[0])
    book.write(f"breach_{breach}", "Kim", account="Seen by the dealer", sanctions=("warning",))
    (found,) = book.search(f"kim {clause}")
    assert (found.clause, found.table, found.outstanding) == (clause, "Table 1", "")
    assert [(entry.text, entry.clause) for entry in found.entries] == [
        ("Seen by the dealer", clause),
        ("Warning.", clause),
    ]
    assert [each.act.clause for each in recorded_acts(book.room.store, text="kim")] == [clause] * 2


@pytest.mark.parametrize(("rulebook", "breach"), [("nsw", "language"), ("adelaide", "tip"), ("wa", "side_bet")])
def test_what_a_rulebook_allows_is_no_breach(book, live, rulebook, breach):
    live.open(rulebook)
    assert refusal(book.write, f"breach_{breach}", "Kim")[0] == "no-such-topic"


@pytest.mark.parametrize(
    ("rulebook", "sanctions"),
    [under("canberra 19.2", ["dead-hand", "removal", "exclusion"]), under("christchurch 2", ["removal", "exclusion"])],
)
def test_what_any_breach_may_cost_beyond_a_warning(rulebook, sanctions):
    rules = rules_for(rulebook)
    assert list(topics(rules)["breach_coaching"].sanctions(rules)) == ["warning", *sanctions]


def raise_and_calls(live):
    """Each has 10 in the pot, and the flop is due."""
    live.start()
    live.play(10, "call", "call")


def holdings(live):
    live.to_showdown()
    live.award("Cy")
    return live.stacks()


@pytest.mark.clause("nsw 27.13")
def test_a_voided_wager_goes_back_and_the_exclusion_runs_for_its_time(book, live):
    book.open("nsw")
    raise_and_calls(live)
    until_ms = book.room.now + HOUR_MS
    incident = book.write("breach_coaching", "Ann", sanctions=("exclusion", "void-wager"), until_ms=until_ms)
    assert clauses_of(incident) == ["nsw 27.8", "nsw 27.13", "nsw 27.13"]
    assert holdings(live) == [None, 190, 210]
    assert live.ledger().get(f"cage/{book.numbers['Ann']}", 0) == 0
    assert refusal(check_may_play, book.profile("Ann"), rules_for("nsw"), until_ms - 1)[0] == "may-not-play"
    check_may_play(book.profile("Ann"), rules_for("nsw"), until_ms)


@pytest.mark.clause("nsw 27.13")
def test_a_wager_is_voided_even_after_it_has_won_the_showdown(book, live):
    book.open("nsw")
    raise_and_calls(live)
    assert holdings(live) == [190, 190, 220]
    book.write("breach_device", "Cy", sanctions=("void-wager",))
    live.award("Bo")
    assert live.stacks() == [190, 210, 200]


@pytest.mark.clause("canberra 19.2")
def test_a_folded_offender_leaves_their_wagers_in_the_pot(book, live):
    book.open("canberra")
    live.start()
    live.deal()
    live.play(10, "call", "call")
    assert refusal(book.write, "breach_side_bet", "Ann", sanctions=("void-wager",))[0] == "no-such-sanction"
    incident = book.write("breach_side_bet", "Ann", sanctions=("dead-hand", "removal"))
    assert clauses_of(incident) == ["canberra 19.8", "canberra 19.2", "canberra 19.2"]
    assert book.seated() == ["Bo", "Cy"]
    assert live.ledger()[f"cage/{book.numbers['Ann']}"] == -1000


@pytest.mark.parametrize(
    ("breach", "clause"),
    [
        pytest.param("breach_taking_advice", "adelaide 75d", marks=pytest.mark.clause("adelaide 75d")),
        pytest.param("breach_sharing", "christchurch 12", marks=pytest.mark.clause("christchurch 12")),
    ],
)
def test_some_breaches_may_cost_the_hand(book, live, breach, clause):
    book.open(clause.split()[0])
    raise_and_calls(live)
    assert clauses_of(book.write(breach, "Ann", sanctions=("dead-hand",))) == [clause] * 2
    assert refusal(book.write, breach, "Ann", sanctions=("dead-hand",)) == ("not-in-hand", clause)
    assert holdings(live) == [190, 190, 220]


@pytest.mark.clause("christchurch 22")
def test_a_miscall_that_made_the_others_muck_forfeits_the_pot(book, live):
    book.open("christchurch")
    live.start()
    live.play(10, "call", "fold")
    live.to_showdown()
    live.enter(Muck(live.player("Bo")))
    assert live.stacks() == [212, 190, 198]
    incident = book.write("breach_miscall", "Ann", sanctions=("pot-forfeit", "exclusion"))
    assert clauses_of(incident) == ["christchurch 22"] * 3
    assert live.stacks() == [None, 212, 198]
    assert book.profile("Ann").excluded(book.room.now + 1000 * HOUR_MS)


@pytest.mark.parametrize(
    ("rulebook", "number"), [under("nsw 27.5", "27.5.2"), under("canberra 19.3", "19.3"), under("adelaide 79c", "79c")]
)
def test_cheating_may_void_the_whole_hand(book, live, rulebook, number):
    book.open(rulebook)
    live.start()
    assert clauses_of(book.write("breach_cheating", "Ann", sanctions=("void-hand",))) == [f"{rulebook} {number}"] * 2
    assert live.stacks() == [200] * 3


@pytest.mark.clause("nsw 27.4")
def test_somebody_with_a_device_is_held_until_an_inspector_takes_over(book, live):
    book.open("nsw")
    raise_and_calls(live)
    assert refusal(book.write, "breach_voice_call", "Ann", sanctions=("detention",))[0] == "no-such-sanction"
    incident = book.write("breach_device", "Ann", sanctions=("void-wager", "removal", "exclusion", "detention"))
    assert clauses_of(incident) == ["nsw 27.1"] + ["nsw 27.4"] * 4
    assert (incident.outstanding, book.seated()) == ("To be handed over", ["Bo", "Cy"])
    assert book.follow(incident, follow_up.hand_over, to="The duty inspector").outstanding == ""


@pytest.mark.clause("nsw 27.3")
def test_staff_at_work_may_use_a_device(book, live):
    live.open("nsw")
    assert refusal(book.write, "breach_device", "An inspector", on_duty=True) == ("exempt", "nsw 27.3")


@pytest.mark.clause("christchurch 2")
def test_an_exclusion_finds_the_player_at_whichever_table(book, live):
    book.open("christchurch")
    book.room.call(book.room.service.house.change(live.member("manager"), "Avon", "UTC", "christchurch"))
    people = (Person("Bo #2", book.numbers["Bo"]),)
    incident = book.write("breach_behaviour", table_id="", people=people, sanctions=("exclusion",))
    assert (clauses_of(incident), book.seated()) == (["christchurch 2"] * 2, ["Ann", "Cy"])
    shorter = {"sanctions": ("exclusion",), "until_ms": book.room.now + HOUR_MS}
    assert refusal(book.write, "breach_behaviour", people=people, **shorter)[0] == "excluded"


@pytest.mark.clause("christchurch 53")
def test_bad_etiquette_twice_in_a_day_needs_more_than_a_warning(book):
    book.open("christchurch")
    book.write("breach_etiquette", "Ann", by="dealer")  # the same lapse, as it was first reported
    book.write("breach_etiquette", "Ann", sanctions=("warning",))
    book.write("breach_etiquette", "Bo", sanctions=("warning",))
    assert refusal(book.write, "breach_etiquette", "Ann", sanctions=("warning",)) == ("repeat", "christchurch 53")
    assert clauses_of(book.write("breach_etiquette", "Ann", sanctions=("removal",))) == ["christchurch 53"] * 2
    book.room.now += 24 * HOUR_MS
    book.write("breach_etiquette", "Bo", sanctions=("warning",))


def test_when_one_effect_is_refused_nothing_happens_and_nothing_is_written(book, live):
    book.open("nsw")
    raise_and_calls(live)
    people = (book.person("Ann"), Person("An onlooker"))
    assert refusal(book.write, "breach_coaching", people=people, sanctions=("void-wager",))[0] == "not-in-hand"
    assert refusal(book.write, "breach_coaching", "Ann", sanctions=("exclusion",))[0] == "in-hand"
    assert (book.search(), book.profile("Ann").exclusion, holdings(live)) == ([], None, [190, 190, 220])


def test_a_sanction_never_falls_on_a_later_hand_or_another_occupant(book, live):
    book.open("nsw")
    live.quick_hand()
    live.start()
    assert refusal(book.write, "breach_stub", "Ann", hand=1, sanctions=("void-wager",))[0] == "final"
    assert refusal(book.write, "breach_stub", people=(Person("Di", "", 0),))[0] == "moved"


def test_a_report_sent_twice_is_written_once_and_survives_a_restart(book):
    book.open("nsw")
    first = book.write("breach_stub", "Ann", sanctions=("removal",), counted={0: 15_000}, once="tap")
    book.room.restart()
    assert book.write("breach_stub", "Ann", sanctions=("removal",), once="tap") == first
    assert book.search("#1") == [first]
    assert book.search("#11") == []
    assert book.live.ledger()[f"cage/{book.numbers['Ann']}"] == -5000


def test_nobody_is_removed_with_chips_that_the_books_would_miss(book, live):
    live.open("nsw")
    removal = {"people": (Person("Ann", "", 0),), "sanctions": ("removal",)}
    assert refusal(book.write, "breach_stub", **removal)[0] == "count"
    book.write("breach_stub", counted={0: 0}, **removal)
    assert book.seated() == ["Bo", "Cy"]


def test_a_dealer_reports_and_the_floor_decides(book):
    book.open("nsw")
    assert refusal(book.write, "breach_stub", "Ann", by="dealer", sanctions=("warning",))[0] == "not-allowed"
    assert refusal(book.write, "breach_stub", "Ann", by="inspector")[0] == "not-allowed"
    assert refusal(book.write, "order_silence", by="dealer")[0] == "not-allowed"
    assert book.write("breach_stub", "Ann", by="dealer").outstanding == "To be decided"


@pytest.mark.clause("nsw 27.12")
def test_a_refused_wager_keeps_the_player_out_of_the_coming_hand(book, live):
    book.open("nsw")
    assert refusal(book.write, "wager_refused", "Bo") == ("account", "nsw 27.12")
    book.write("wager_refused", "Bo", account="Seems drunk")
    live.start()
    assert sorted(live.hand.names) == ["Ann", "Cy"]
    assert refusal(book.write, "wager_refused", "Cy", account="Too") == ("in-hand", "nsw 27.12")


@pytest.mark.parametrize(
    ("order", "clause"),
    [
        pytest.param("order_english", "nsw 26.11.1", marks=pytest.mark.clause("nsw 26.11")),
        pytest.param("order_silence", "nsw 26.11.2", marks=pytest.mark.clause("nsw 26.11")),
        pytest.param("order_onlookers", "nsw 26.11.4", marks=pytest.mark.clause("nsw 26.11")),
        pytest.param("order_onlookers", "christchurch 23", marks=pytest.mark.clause("christchurch 23")),
    ],
)
def test_an_order_is_before_the_dealer_until_it_is_lifted(book, live, order, clause):
    live.open(clause.split()[0])
    incident = book.write(order)
    assert book.at_console() == {incident.title: clause}
    book.follow(incident, follow_up.lift)
    assert book.at_console() == {}


@pytest.mark.clause("nsw 26.11")
def test_suspected_colluders_are_parted_at_once_and_kept_apart(book):
    book.open("nsw")
    assert refusal(book.write, "kept_apart", "Ann", "Cy", account="Soft play") == ("pair", "nsw 26.11.3")
    book.write("kept_apart", "Ann", "Cy", account="Soft play", leaving=book.person("Cy"))
    assert book.seated() == ["Ann", "Bo"]
    assert [(each.other.name, each.how) for each in book.profile("Cy").apart] == [("Ann", "tables")]


@pytest.mark.clause("adelaide 76b")
@pytest.mark.clause("adelaide 76c")
@pytest.mark.parametrize(("language", "breach"), [("Greek", "breach_language"), ("Auslan", "breach_signing")])
def test_a_game_may_be_played_in_a_language_that_all_share(book, live, language, breach):
    live.open("adelaide")
    assert refusal(book.write, "language_games", language=language) == ("language", "adelaide 76b")
    game = book.write("language_games", language=language, language_shared=True, interpreters="Kim")
    assert "Interpreting: Kim" in game.entries[-1].text
    assert book.at_console() == {f"Played in {language}": "adelaide 76b"}
    assert refusal(book.write, breach, "Ann", language=language.lower()) == ("permitted", "adelaide 76b")
    assert book.write("breach_language", "Ann", language="French").clause == "adelaide 76a"


@pytest.mark.clause("canberra 1.1")
def test_the_dealer_is_warned_until_the_table_has_been_approved(book, live):
    live.open("canberra")
    assert list(book.at_console().values()) == ["canberra 1.1"]
    assert refusal(book.write, "table_approval", account="Commission, 27/4")[0] == "not-allowed"
    book.write("table_approval", account="Commission, 27/4", by="manager")
    live.open("canberra")  # the same table, on another night
    assert book.at_console() == {}


@pytest.mark.clause("adelaide 3")
def test_only_the_manager_corrects_an_error_in_procedure_or_payout(book, live):
    live.open("adelaide")
    assert refusal(book.write, "error_corrected", account="Side pot short by $5")[0] == "not-allowed"
    assert book.write("error_corrected", account="Side pot short by $5", by="manager").clause == "adelaide 3"


@pytest.mark.clause("nsw 4.7")
def test_a_supervisor_looks_at_a_holding_only_after_the_hand(book, live):
    book.open("nsw")
    live.start()
    assert refusal(book.write, "holding_inspected", "Bo", account="A routine check") == ("in-hand", "nsw 4.7")
    live.play("fold", "fold")
    incident = book.write("holding_inspected", "Bo", account="A routine check")
    assert (incident.clause, incident.hand, incident.names) == ("nsw 4.7", 1, "Bo")


@pytest.mark.clause("adelaide 49a")
@pytest.mark.clause("adelaide 49b")
def test_a_manager_may_look_during_the_hand_and_the_cards_go_nowhere(book, live):
    book.open("adelaide")
    live.start()
    before, kept = live.hand, ("confidential", "adelaide 49b")
    assert refusal(book.write, "holding_inspected", "Bo", account="A routine check", by="dealer")[0] == "not-allowed"
    assert refusal(book.write, "holding_inspected", "Bo", account="He has two aces", by="manager") == kept
    incident = book.write("holding_inspected", "Bo", account="Suspected collusion", by="manager")
    assert clauses_of(incident) == ["adelaide 49a", "adelaide 49b"]
    assert refusal(book.follow, incident, follow_up.add_note, words="Two aces") == kept
    assert live.hand == before


@pytest.mark.clause("wa 1.1")
def test_the_dealer_runs_the_hand_and_has_no_part_in_it(live):
    live.open("wa", stacks=(200,) * 3)
    assert refusal(live.tap, c.StartHand, by="inspector")[0] == "not-allowed"
    live.start()
    assert sorted(live.hand.names) == ["Ann", "Bo", "Cy"]
    assert refusal(live.enter, Muck(3))[0] == "no-such-player"
