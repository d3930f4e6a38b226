import pytest

from floorcall.tournaments.conditions.printed import printed_conditions
from tests.support.conditions import EXAMPLES, conditions_of


def stated(conditions):
    sections = printed_conditions(conditions).sections.values()
    return {line.label: line.text for lines in sections for line in lines}


def assert_states(conditions, wanted):
    lines = stated(conditions)
    assert {label: lines.get(label) for label, words in wanted if words not in lines.get(label, "")} == {}


@pytest.mark.clause("nsw 28.4.2")
@pytest.mark.clause("nsw 28.8.2")
def test_everything_that_nsw_requires_is_stated():
    conditions = conditions_of(
        "nsw",
        """entry.fee = 20
entry.criteria = "Staff may not enter."
entry.withdrawal_minutes = 90
entry.least_entrants = 10
entry.most_entrants = 90
entry.re_entries = 1
tables = 5
rebuy = { chips = 10000, price = 50, most = 2, until_level = 2 }
add_on = { chips = 15000, price = 60, level = 2 }
sessions = [{ name = "A", kind = "heat", minutes = 120, advance = 3 }, { name = "B", kind = "heat", advance = 3 }, \
{ name = "Second chance", kind = "repechage", hands = 20, buy_in = 40, fee = 5 }, { name = "Final", buy_in = 900 }]
special_rounds = [{ kind = "bonus", level = 2, chips = 500 }, { kind = "elimination", level = 3 }]
prizes.guarantee = 5000
prizes.guarantee_entries = 30
play = { transfers = true, substitutes = true, shot_clock = 40, clock_folds = true }""",
    )
    assert_states(
        conditions,
        [
            ("A", "$100 to the prize pool and a fee of $20"),  # (a), (b)
            ("Second chance", "$40 to the prize pool and a fee of $5"),
            ("A", "starts with 20,000 chips"),  # (c)
            ("Rebuys", "$50, all to the prize pool, for 10,000 chips. Up to 2 each"),  # (d)
            ("Rebuys", "less than the starting stack, until the end of level 2"),
            ("Add-on", "$60, all to the prize pool, for 15,000 chips. Once"),
            ("Bets", "The least bet is the last blind"),  # (e)
            ("Bets", "The greatest is all of a player's chips"),
            ("A", "after 2 h of play"),  # (f)
            ("A", "The best 3 players will play in the final"),
            ("Tables", "Up to 5 tables"),
            ("Places", "began it with more chips. Equals draw for the high card"),
            ("Moves", "A table is broken"),  # (g)
            ("Time to act", "40 seconds, after which the hand is folded"),
            ("Bonus round", "first hand of level 2"),
            ("Elimination round", "first hand of level 3"),
            ("Seats", "Drawn by lot"),  # (h)
            ("Order of play", "Clockwise"),
            ("Re-entry", "once, in another heat"),  # (i)
            ("Final", "Others may buy in before it starts, for $900"),
            ("Transfers", "may be moved to another session. A player may name a substitute"),  # (j)
            ("Who may enter", "to gamble there. Staff may not enter. The house may turn down"),  # (k)
            ("Withdrawal", "until 1 h 30 min before the start"),  # (l)
            ("Field", "At least 10 entrants, at most 90"),
            ("Shares", "1st 100%"),  # (m)
            ("Payment", "Cash"),
            ("Guarantee", "at least $5,000, if there are 30 entries"),
            ("Rules", "If they differ, the rules prevail"),  # (n)
        ],
    )
    assert printed_conditions(conditions).entry_form == ["Name", "Phone", "Heat", "Signature", "Date"]


def test_what_is_not_offered_is_said_not_to_be():
    assert_states(conditions_of("nsw"), [(label, "None.") for label in ("Late entry", "Re-entry", "Rebuys", "Add-on")])


@pytest.mark.clause("canberra 20.4")
def test_canberras_conditions_give_the_start_the_heats_and_the_prizes():
    assert_states(conditions_of("canberra", "starts = 2027-03-31T19:30:00"), [("Starts", "31 March 2027, 19:30")])
    wanted = [("Heat 1", "best 2 players at each table"), ("Price", "fee of $10"), ("Shares", "2nd 30%")]
    assert_states(EXAMPLES["canberra-heats"], [*wanted, ("Rules", "these conditions prevail")])


def test_a_pub_league_states_its_buy_backs_and_its_dealing():
    wanted = [("Buy-backs", "more than 3 times"), ("Dealing", "nobody is paid"), ("Commission", "Nothing is taken")]
    assert_states(EXAMPLES["wa-pub-league"], [*wanted, ("Rebuys", "no chips left")])


def test_the_levels_show_only_the_columns_in_use():
    printed = printed_conditions(EXAMPLES["christchurch-rebuy"])
    assert printed.level_headings == ["Level", "Blinds", "Big blind ante", "Length"]
    assert printed.levels[5].cells == ["6", "300 / 600", "600", "15 min"]
    assert printed.levels[5].afterwards == (
        "Break of 15 min. Chips below 100 leave play. Last chance for late entry, rebuys and the add-on."
    )
    limit = printed_conditions(conditions_of(more='limit = "fixed-limit"'))
    assert limit.levels[-1].cells == ["3", "500 / 1,000", "1,000", "2,000", "To the end"]


@pytest.mark.clause("canberra 20.5")
def test_conditions_say_so_where_they_set_aside_tapping_out_in_whole_bets():
    def clauses_on_tapping_out(book):
        sections = printed_conditions(conditions_of(book)).sections.values()
        return [line.clause for lines in sections for line in lines if line.label == "Tapping out"]

    assert (clauses_on_tapping_out("canberra"), clauses_on_tapping_out("nsw")) == (["canberra 20.5"], [])


@pytest.mark.clause("canberra 20.5")
def test_canberras_conditions_say_that_they_prevail():
    lines = printed_conditions(conditions_of("canberra")).sections["The event"]
    assert any("these conditions prevail" in line.text for line in lines)
