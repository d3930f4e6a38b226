"""New players, missed blinds and changes of seat. Seats are numbered from 0, and the blinds are 1 and 2."""

import pytest

from floorcall.room.live import commands as c
from floorcall.room.live import seats
from floorcall.rulings import Mishap
from tests.support.live import NAMES, refusal, seat_guest


def game(live, book="nsw", empty=(), players=6, laps=0, **sign):
    """The first hand has been dealt with the button in seat 0."""
    live.open(book, stacks=(200,) * players, blinds=(1, 2), **sign)
    for seat in empty:
        live.do(c.Unseat(seat))
    live.do(c.PlaceButton(0))
    return deal(live, 1 + laps * (players - len(empty)))


def deal(live, hands=1):
    """Returns what each player put in before the cards of the last, by name."""
    for _ in range(hands):
        live.start()
        view = live.view()
        cards = view.hand.cards
        posted = {name: player.bet for name, player in zip(view.hand.names, cards.players, strict=True)}
        dead = cards.pot - sum(posted.values())
        while live.hand.dealing:
            live.deal()
        while not live.hand.over:
            live.play("fold")
    return posted | ({"dead": dead} if dead else {})


@pytest.mark.clause("nsw 2.3")
def test_the_button_moves_one_player_each_hand(live):
    game(live, empty=[1])
    found = [deal(live) and live.view().button for _ in range(5)]
    assert found == [2, 3, 4, 5, 0]


@pytest.mark.clause("nsw 8.8.5", "canberra 17.11", "adelaide 66a")
@pytest.mark.parametrize("book", ["nsw", "canberra", "adelaide"])
def test_a_new_player_who_does_not_post_waits_for_the_big_blind(live, book):
    game(live, book, empty=[5], laps=1)
    live.do(seat_guest(5, "Zed", 200), by="supervisor")
    assert "Zed waits for the big blind, or may post." in live.prompts()
    assert ["Zed" in deal(live), "Zed" in deal(live)] == [False, False]
    assert deal(live) == {"Ed": 1, "Zed": 2, "Ann": 0, "Bo": 0, "Cy": 0, "Di": 0}


def test_players_who_wait_for_the_same_thing_are_named_in_one_prompt(live):
    game(live, empty=[4, 5], laps=1)
    for seat, name in ((4, "Yan"), (5, "Zed")):
        live.do(seat_guest(seat, name, 200), by="supervisor")
    assert "Yan and Zed wait for the big blind, or may post." in live.prompts()


def test_nobody_is_told_to_wait_for_a_blind_once_the_table_is_to_close(live):
    game(live, empty=[5], laps=1)
    live.do(seat_guest(5, "Zed", 200), by="supervisor")
    live.do(c.AnnounceClosing(20), by="supervisor")
    live.room.now += 20 * 60_000
    assert live.view().next_hand.blocked_by == "closing"
    assert not any("Zed" in words for words in live.prompts())


@pytest.mark.clause("nsw 8.8.5", "canberra 17.11", "adelaide 66a", "christchurch 6")
@pytest.mark.parametrize("book", ["nsw", "canberra", "adelaide", "christchurch"])
def test_a_new_player_may_post_one_live_blind(live, book):
    game(live, book, empty=[5], laps=1)
    live.do(seat_guest(5, "Zed", 200), by="supervisor")
    live.do(c.Post(5, True))
    assert "Zed posts 2." in live.prompts()
    assert deal(live) == {"Cy": 1, "Di": 2, "Ed": 0, "Zed": 2, "Ann": 0, "Bo": 0}
    assert deal(live)["Zed"] == 0


@pytest.mark.clause("canberra 17.11")
def test_nobody_buys_in_on_the_button_or_the_small_blind(live):
    game(live, "canberra", empty=[1], laps=1)
    live.do(seat_guest(1, "Zed", 200), by="supervisor")
    live.do(c.Post(1, True))
    assert (live.view().next_hand.button, deal(live)["Zed"]) == (2, 2)
    live.do(c.Unseat(4))
    live.do(seat_guest(4, "Yan", 200), by="supervisor")
    live.do(c.Post(4, True))
    assert "Yan waits for the button to pass." in live.prompts()
    assert "Yan" not in deal(live)


@pytest.mark.clause("canberra 17.12")
@pytest.mark.parametrize(("seat", "owes"), [(5, ""), (1, "2")])
def test_in_canberra_a_seat_that_the_first_button_has_not_passed_is_free(live, seat, owes):
    game(live, "canberra", empty=[seat])
    deal(live)
    live.do(seat_guest(seat, "Zed", 200), by="supervisor")
    assert live.view().seats[seat].owes == owes


@pytest.mark.clause("adelaide 66a")
def test_in_adelaide_the_first_lap_and_an_ordered_move_are_free(room, live):
    game(live, "adelaide", empty=[1, 5])
    deal(live)
    live.do(seat_guest(1, "Zed", 200), by="supervisor")
    assert deal(live)["Zed"] in (0, 2)
    assert live.view().seats[1].owes == ""
    deal(live, 5)

    def send_here(table):
        seats.sit(table, 5, "yan", "Yan", 50, room.now, moved=True, ordered=True)

    room.call(room.service.live.keeper.change(live.id, send_here))
    assert live.view().seats[5].owes == ""


def test_ordinary_practice_deals_a_new_player_straight_in(live):
    game(live, "standard", empty=[5], laps=1)
    live.do(seat_guest(5, "Zed", 200), by="supervisor")
    assert deal(live)["Zed"] == 0


@pytest.mark.clause("nsw 8.8.3", "canberra 17.4", "adelaide 67a", "christchurch 46")
@pytest.mark.parametrize("book", ["nsw", "canberra", "adelaide", "christchurch"])
@pytest.mark.parametrize("posts", [True, False])
def test_a_player_back_from_missing_the_blinds_posts_both_or_waits(live, book, posts):
    game(live, book)
    live.do(c.SitOut(3, True))
    deal(live, 3)
    assert live.view().seats[3].missed_blinds
    live.do(c.SitOut(3, False))
    if posts:
        live.do(c.Post(3, True))
        assert deal(live) == {"Ann": 1, "Bo": 2, "Cy": 0, "Di": 2, "Ed": 0, "Flo": 0, "dead": 1}
    else:
        assert [deal(live).get("Di") for _ in range(3)] == [None, None, 2]
    assert not live.view().seats[3].missed_blinds


@pytest.mark.clause("nsw 8.8.3", "adelaide 67a")
@pytest.mark.parametrize(("book", "owes"), [("nsw", "1 dead"), ("adelaide", "2, and 1 dead")])
def test_missing_only_the_small_blind_costs_both_in_adelaide(live, book, owes):
    game(live, book)
    live.do(c.SitOut(2, True))
    deal(live)
    assert live.view().seats[2].owes == owes


def test_a_break_that_misses_no_blind_costs_nothing(live):
    game(live)
    live.do(c.SitOut(0, True))
    deal(live, 2)
    live.do(c.SitOut(0, False))
    assert deal(live)["Ann"] == 0


def test_whoever_posted_into_a_void_hand_posts_again(live):
    game(live, empty=[5], laps=1)
    live.do(seat_guest(5, "Zed", 200), by="supervisor")
    live.do(c.Post(5, True))
    live.start()
    live.mishap("no-cut")
    assert deal(live)["Zed"] == 2


@pytest.mark.clause("nsw 8.8.4", "canberra 17.13")
@pytest.mark.parametrize(
    ("book", "to", "owes"),
    [("nsw", 6, ""), ("nsw", 8, "2"), ("canberra", 6, "2"), ("christchurch", 8, "")],
)
def test_moving_away_from_the_blinds_is_paid_for(live, book, to, owes):
    game(live, book, empty=[6, 8], players=9)
    live.do(c.MoveSeat(3, to))
    assert (live.view().seats[3], live.view().seats[to].name, live.view().seats[to].owes) == (None, "Di", owes)


@pytest.mark.clause("canberra 17.13")
def test_moving_towards_the_blinds_is_free(live):
    game(live, "canberra", empty=[3])
    live.do(c.MoveSeat(5, 3))
    assert deal(live)["Flo"] == 2


def test_a_seat_is_changed_only_between_hands_and_only_for_an_empty_one(live):
    game(live, empty=[5])
    assert refusal(live.do, c.MoveSeat(0, 1))[0] == "seat-taken"
    live.start()
    assert refusal(live.do, c.MoveSeat(0, 5))[0] == "in-hand"


@pytest.mark.clause("nsw 9.3", "nsw 6.1")
def test_with_one_player_too_many_the_button_is_dealt_out(live):
    live.open("nsw", "draw-blind", stacks=(200,) * 9)
    assert "Ida has the button, and is dealt out." in live.prompts()
    live.quick_hand()
    assert (live.hand.names, live.view().button) == (list(NAMES[:8]), 8)
    live.start()
    assert live.hand.names == list(NAMES[1:])


def dealt_in_unposted(live, returning):
    """Di is to post, and acts second."""
    game(live, "adelaide", laps=1)
    if returning:
        live.do(c.SitOut(3, True))
    else:
        live.do(c.Unseat(3))
    deal(live, 3)
    if not returning:
        live.do(seat_guest(3, "Di", 200), by="supervisor")
    live.do(c.Post(3, True))
    before = live.stacks()[3]
    live.start()
    return before


CASES = [
    pytest.param(False, "adelaide 66b", marks=pytest.mark.clause("adelaide 66b")),
    pytest.param(True, "adelaide 67b", marks=pytest.mark.clause("adelaide 67b")),
]


@pytest.mark.parametrize(("returning", "clause"), CASES)
def test_an_unposted_hand_is_dead_after_any_action(live, returning, clause):
    before = dealt_in_unposted(live, returning)
    live.play("call")
    live.mishap("unposted", "Di")
    di = live.hand.cards.players[live.player("Di")]
    assert (di.status, di.stack, live.hand.ruling[0].clause) == ("dead", before, clause)


@pytest.mark.parametrize(("returning", "clause"), CASES)
def test_a_player_who_acts_without_posting_plays_on_and_posts_next_hand(live, returning, clause):
    before = dealt_in_unposted(live, returning)
    live.play("call", "check")
    live.enter(Mishap("unposted", (live.player("Di"),)))
    di = live.hand.cards.players[live.player("Di")]
    assert (di.status, di.stack, live.hand.ruling[0].clause) == ("live", before - 2, clause)
    live.quick_hand()
    assert f"Di posts 2{', and 1 dead' * returning}." in live.prompts()


def test_before_any_action_an_unposted_player_just_posts(live):
    dealt_in_unposted(live, returning=True)
    live.mishap("unposted", "Di")
    assert live.hand.cards.players[live.player("Di")].status == "live"
    live.quick_hand()
    assert not any("Di posts" in words for words in live.prompts())


@pytest.mark.clause("christchurch 28")
def test_a_player_who_is_not_there_for_the_deal_loses_the_hand_and_the_blind(live):
    live.open("christchurch", stacks=(200,) * 3, blinds=(1, 2)).start()
    live.mishap("absent", "Bo")
    bo = live.hand.cards.players[live.player("Bo")]
    assert (bo.status, bo.stack, live.hand.ruling[0].clause) == ("dead", 199, "christchurch 28")


@pytest.mark.clause("nsw 9.6", "canberra 8.4", "adelaide 65")
@pytest.mark.parametrize("book", ["nsw", "canberra", "adelaide"])
def test_sitting_out_for_the_blinds_does_not_get_a_player_past_them(live, book):
    game(live, book, players=4)
    live.do(c.SitOut(3, True))
    deal(live, 2)
    live.do(c.SitOut(3, False))
    hands = (deal(live).get("Di") for _ in range(4))
    assert next(posted for posted in hands if posted is not None) == 2


@pytest.mark.clause("nsw 8.8.4")
def test_a_player_who_is_sitting_out_is_not_counted_among_those_passed(live):
    game(live, empty=[7], players=9)
    live.do(c.SitOut(5, True))
    live.do(c.MoveSeat(3, 7))
    assert live.view().seats[7].owes == ""
