import pytest

from floorcall.tournaments.conditions.checks import BadConditions, check_conditions, faults_in
from floorcall.tournaments.conditions.files import parse_conditions
from tests.support.conditions import EXAMPLES, conditions_of, file_of

HEATS = 'sessions = [{{ name = "Heat", kind = "heat"{} }}, {{ name = "Final"{} }}]'


def refusals(book, more):
    return [(".".join(map(str, fault.key)), fault.clause) for fault in faults_in(conditions_of(book, more))]


def rebuy(**terms):
    return f"rebuy = {{ chips = 20000, until_level = 1, {', '.join(f'{k} = {v}' for k, v in terms.items())} }}\n"


def test_the_examples_cover_every_rulebook():
    books = {conditions.rulebook for conditions in EXAMPLES.values()}
    assert books == {"standard", "nsw", "canberra", "adelaide", "christchurch", "wa"}


@pytest.mark.clause("adelaide 106")
def test_the_fee_is_at_most_35_percent_of_what_is_paid():
    assert refusals("adelaide", "entry.buy_in = 65\nentry.fee = 35") == []
    with pytest.raises(BadConditions, match=r"not \$54 of \$154.* up to \$53.84. \(adelaide 106\)"):
        check_conditions(conditions_of("adelaide", "entry.fee = 54"))


@pytest.mark.clause("adelaide 106")
def test_the_cap_is_on_the_total_and_not_on_each_purchase():
    assert refusals("adelaide", rebuy(price=10, fee=10, most=11)) == []
    assert refusals("adelaide", rebuy(price=10, fee=10, most=12)) == [("rebuy.fee", "adelaide 106")]
    assert refusals("adelaide", rebuy(price=10, fee=10)) == [("rebuy.fee", "adelaide 106")]


def test_a_heats_own_price_is_held_to_the_cap():
    assert refusals("adelaide", HEATS.format(", buy_in = 10, fee = 10", "")) == [("sessions.0.fee", "adelaide 106")]


@pytest.mark.clause("nsw 28.3.1")
def test_a_fee_may_be_the_whole_of_the_payment():
    assert refusals("nsw", "entry.buy_in = 0\nentry.fee = 50") == []


@pytest.mark.clause("nsw 28.3.2")
def test_rebuys_go_wholly_to_the_pool():
    assert refusals("nsw", rebuy(price=100, fee=5)) == [("rebuy.fee", "nsw 28.3.2")]
    assert refusals("standard", rebuy(price=100, fee=5)) == []


@pytest.mark.clause("wa 8.8")
def test_a_fourth_buy_back_is_refused_whatever_it_is_called():
    refused = [("rebuy.most", "wa 8.8")]
    assert refusals("wa", rebuy(most=3)) == []
    assert refusals("wa", rebuy(most=4)) == refusals("wa", rebuy(price=5)) == refused
    assert refusals("wa", rebuy(most=3) + "add_on = { chips = 500, level = 1 }") == refused
    assert refusals("wa", rebuy(most=3) + "entry.re_entries = 1\nentry.late_until_level = 1") == refused


@pytest.mark.clause("wa 4.1")
@pytest.mark.parametrize("line", ["commission = { percent = 5 }", "entry.rake = 1"])
def test_a_tournament_charges_a_fee_and_no_commission(line):
    assert refusals("wa", "entry.fee = 50") == []
    with pytest.raises(BadConditions, match=r"line 6: No commission .* \(wa 4.1\)"):
        parse_conditions(file_of("wa", line), "pub.toml")


@pytest.mark.clause("canberra 20.6")
def test_a_single_entry_bars_every_way_of_paying_again():
    again = "entry.re_entries = 1\nentry.late_until_level = 1"
    assert refusals("canberra", again) == [("entry.re_entries", "canberra 20.6")]
    assert refusals("canberra", HEATS.format("", ", buy_in = 50")) == [("sessions.1.buy_in", "canberra 20.6")]


@pytest.mark.parametrize(
    ("book", "more", "key", "clause"),
    [
        pytest.param(book, more, key, clause, marks=pytest.mark.clause(clause), id=f"{clause} {key}")
        for book, more, key, clause in [
            ("canberra", 'director = " "', "director", "canberra 20.2"),
            ("canberra", 'approval = ""', "approval", "canberra 20.3"),
            ("canberra", rebuy(price=5), "rebuy", "canberra 20.14"),
            ("canberra", "prizes.percents = [60, 39.9]", "prizes.percents", "canberra 20.18"),
            ("canberra", "entry.withdrawal_minutes = 0", "entry.withdrawal_minutes", "canberra 20.21"),
            ("canberra", 'play.button = "dead"', "play.button", "canberra 8.3"),
            ("adelaide", 'play.button = "dead"', "play.button", "adelaide 9"),
            ("nsw", "prizes.percents = []", "prizes.percents", "nsw 28.4.2"),
            ("nsw", 'prizes.payment = ""', "prizes.payment", "nsw 28.4.2"),
            ("nsw", "bracket.best_of = 5", "bracket.best_of", "nsw 28.6.1"),
            ("nsw", "entry.early_chips = 500", "entry.early_chips", "nsw 28.7.2"),
            ("adelaide", HEATS.format(", minutes = 60", ""), "sessions.0.per_table", "adelaide 102"),
            ("adelaide", "prizes.percents = [60, 41]", "prizes.percents", "adelaide 107"),
            ("christchurch", "levels = [{ blinds = [1, 2], ante = 1 }]", "levels.0", "christchurch 30"),
        ]
    ],
)
def test_what_a_rulebook_forbids_is_refused_with_its_clause(book, more, key, clause):
    assert refusals(book, "") == []
    assert refusals(book, more) == [(key, clause)]


@pytest.mark.parametrize(
    ("more", "key"),
    [
        ('game = "snap"', "game"),
        ('game = "omaha"\ndeck = 32', "seats"),
        ("entry.chips = 0", "entry.chips"),
        ("chip = 100\nentry.chips = 2050", "entry.chips"),
        ("entry.late_until_level = 3", "entry.late_until_level"),
        ("entry.re_entries = 1", "entry.late_until_level"),
        ("entry.least_entrants = 9\nentry.most_entrants = 8", "entry.most_entrants"),
        ("levels = [{ blinds = [1, 2] }, { blinds = [2, 4] }]", "levels.0.minutes"),
        ("levels = [{ blinds = [5, 10], minutes = 9, colour_up = 25 }, { blinds = [10, 20] }]", "levels.1"),
        ("prizes.percents = [40, 60]", "prizes.percents.1"),
        ("prizes.guarantee_entries = 20", "prizes.guarantee"),
        ('prizes.in_kind = [{ place = 1, what = "A ham", from_pool = true }]', "prizes.in_kind.0.value"),
        ('sessions = [{ name = "Final" }, { name = "Heat", kind = "heat" }]', "sessions"),
        (HEATS.format(", advance = 9, per_table = true", ""), "sessions.0.advance"),
        ("bracket = {}\n" + rebuy(price=5), "rebuy"),
        ('special_rounds = [{ kind = "bonus", level = 2 }]', "special_rounds.0.chips"),
        ('special_rounds = [{ kind = "elimination", level = 4 }]', "special_rounds.0.level"),
        ('dealing = "online"\nplay.rotating_deal = true', "play.rotating_deal"),
        ("play.transfers = true", "play.transfers"),
        ("play.final_table = 10", "play.final_table"),
    ],
)
def test_an_event_that_cannot_be_played_is_refused_once(more, key):
    assert [name for name, _ in refusals("standard", more)] == [key]


def test_shares_are_totalled_exactly():
    assert refusals("standard", "prizes.percents = [33.4, 33.3, 33.1, 0.1, 0.1]") == []


@pytest.mark.clause("nsw 28.4.2")
def test_nsw_conditions_may_let_a_player_buy_back_in():
    assert refusals("nsw", "entry.re_entries = 1\nentry.late_until_level = 1") == []


@pytest.mark.clause("wa 8.8")
def test_a_timed_heat_in_wa_may_be_won_over_all_its_tables():
    assert refusals("wa", HEATS.format(", minutes = 60", "")) == []
