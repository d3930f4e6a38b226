import msgspec
import pytest

from floorcall.engine import Act, Muck
from floorcall.room.ledger import PLAY_CHIPS
from floorcall.room.live import LiveHand
from floorcall.room.live import commands as c
from floorcall.rulebooks import Commission, Refusal
from floorcall.rulings import Awards, BuysTime, Knocks, Mishap, Pushes, Says
from tests.support.hands import under
from tests.support.live import refusal, seat_guest

TEN_PERCENT = Commission(percent=10, cap=15)


def test_nine_players_are_followed_to_a_winner_without_a_card_being_entered(live):
    live.open(stacks=(None,) * 9, commission=TEN_PERCENT).start()
    live.play(10, "fold", "fold", "fold", "fold", "fold", "call", "fold", "fold")
    live.to_showdown()
    live.award("Ida")
    assert [remark.text for remark in live.hand.result] == ["Ida wins 21."]
    assert (live.hand.cards.commission, live.stacks()) == (2, [None] * 9)


@pytest.mark.clause("nsw 9.1", "nsw 9.2")
@pytest.mark.parametrize(("book", "buttons"), [("nsw", [3, 0, 2, 3]), ("adelaide", [0, 2, 3, 0])])
def test_the_button_starts_by_the_rulebook_and_passes_over_a_player_who_sits_out(live, book, buttons):
    live.open(book, stacks=(None,) * 4).do(c.SitOut(1, away=True))
    for button in buttons:
        live.quick_hand()
        assert live.view().button == button


def test_staff_may_place_the_button_and_that_is_recorded(live):
    live.open().do(c.PlaceButton(1))
    live.start()
    assert (live.hand.names, live.last_act().after) == (["Cy", "Ann", "Bo"], "Seat 2")


@pytest.mark.clause("canberra 17.3")
def test_a_canberra_misdeal_is_no_round_of_play_so_the_button_stays(live):
    live.open("canberra", "two-card-manila").start()
    names = live.hand.names
    live.mishap("no-cut")
    live.start()
    assert live.hand.names == names


@pytest.mark.clause("canberra 17.14")
def test_a_canberra_result_stands_once_the_next_hand_starts(live):
    live.open("canberra").quick_hand()
    token = live.view().token
    live.quick_hand()  # which could itself be undone
    assert refusal(live.do, c.Undo(token)) == ("final", "canberra 17.14")


@pytest.mark.clause("nsw 25.8", "adelaide 28")
@pytest.mark.parametrize("book", ["nsw", "adelaide"])
def test_a_misdeal_is_dealt_again_with_the_same_button_blinds_and_straddle(live, book):
    live.open(book, stacks=(100,) * 4, straddles=(4,)).start(straddles=1)
    bets, names = [player.bet for player in live.hand.cards.players], live.hand.names
    live.mishap("no-cut")
    assert live.stacks() == [100] * 4
    live.start(straddles=live.view().next_hand.usual_straddles)
    assert ([player.bet for player in live.hand.cards.players], live.hand.names) == (bets, names)
    assert bets == [1, 2, 4, 0]


def test_a_hand_goes_on_after_a_restart_with_its_rulings_and_cards(room, live):
    live.open(stacks=(100, None, 100)).start()
    live.call_round()
    live.deal("Kh9d4c")
    live.enter(Says(live.player("Bo"), "bet", 20))
    live.mishap("early-card", cards="As")
    before = live.view()
    room.restart(down_ms=60_000)
    assert live.view() == before
    live.play("check")
    assert "Bo: Those skipped have checked" in live.hand.ruling[0].text


def test_a_hand_in_play_that_would_now_go_differently_is_voided_and_a_finished_one_stands(room, live, monkeypatch):
    playing = live.open(stacks=(100,) * 3).id
    live.start()
    live.play(10)
    live.open(stacks=(100,) * 3).start()
    live.play("fold", "fold")
    room.restart()
    run_again = LiveHand.run_again
    monkeypatch.setattr(LiveHand, "run_again", lambda hand, stacks: run_again(hand, [99] * 3))
    assert (live.stacks(), live.hand.undo) == ([99, 101, 100], None)
    live.id = playing
    assert (live.hand.cards.void, live.stacks()) == (True, [100] * 3)
    assert (live.last_act().who, live.last_act().after) == ("floorcall", "Hand 1, void")


def test_a_double_tap_acts_once(live):
    live.open().start()
    fold = c.Enter(live.view().token, Act(live.hand.turn.player, "fold"))
    live.do(fold, id="one")
    live.do(fold, id="one")
    assert refusal(live.do, fold, id="two") == ("stale", None)
    assert [player.status for player in live.hand.cards.players] == ["live", "live", "folded"]


def test_undo_takes_back_one_tap_at_a_time_and_is_recorded(room, live):
    live.open(stacks=(100,) * 3).start()
    untouched = live.hand
    live.play(10, "fold", "fold")
    assert live.stacks() == [99, 98, 103]
    live.tap(c.Undo, "Bo had called")
    act = live.last_act()
    assert (act.who, act.what, act.why) == ("Dealer", "Table 1: undid “Bo folds”", "Bo had called")
    assert (act.before, act.after) == ("Hand 1, Cy won 5", "Hand 1, pre-flop, pot 13")
    live.tap(c.Undo)
    live.tap(c.Undo)
    room.restart()
    assert (live.hand, live.stacks()) == (untouched, [99, 98, 100])


def test_an_undo_keeps_a_top_up_and_spares_a_newcomer_to_the_seat(live):
    live.open(stacks=(100,) * 3).start()
    live.play("fold", "fold")
    live.do(c.SetStack(0, 199))
    live.do(c.Unseat(1))
    live.do(seat_guest(1, "Zed", 50))
    live.tap(c.Undo)
    live.play(10, "fold")
    assert live.stacks() == [202, 50, 100]


def test_chips_and_seats_stay_put_during_a_hand(live):
    live.open(stacks=(100,) * 3).start()
    assert refusal(live.do, c.SetStack(0, 500))[0] == "table-stakes"
    assert refusal(live.do, c.Unseat(0))[0] == "in-hand"
    assert refusal(live.do, seat_guest(0, "Zed"))[0] == "seat-taken"


@pytest.mark.clause("nsw 26.13")
@pytest.mark.parametrize(
    "finish", [lambda live: live.start(), lambda live: live.do(c.Close(agreed=True))], ids=["next", "close"]
)
def test_commission_is_posted_and_claims_end_when_the_hand_becomes_final(room, live, finish):
    live.open(commission=TEN_PERCENT).start()
    live.play(40, "call", "fold")
    live.to_showdown()
    live.award("Ann")
    token = live.view().token
    assert live.ledger() == {}
    finish(live)
    assert live.ledger() == {"live": -800, "house/commission": 800}
    assert room.store.balances(PLAY_CHIPS) == {}
    for late in (c.Undo(token), c.Undo(live.view().token), c.Enter(token, Mishap("wrong-count", (0,)))):
        assert refusal(live.do, late) == ("final", "nsw 26.13")


def test_a_forfeit_goes_to_its_own_account(live):
    live.open(stacks=(100,) * 3).start()
    live.play(30)
    live.mishap("fraud", live.hand.names[-1], choice="forfeit", by="supervisor")
    live.do(c.Close(agreed=True))
    assert live.ledger() == {"cage/guest": -3000, "live": 0, "house/forfeits": 3000}


def test_a_practice_table_never_reaches_the_ledger(live):
    live.open(practice=True, commission=TEN_PERCENT).quick_hand(200)
    assert (live.view().summary.practice, live.hand.cards.commission) == (True, 15)
    live.do(c.Close(agreed=True))
    assert live.ledger() == {}
    assert live.last_act().what == "Table 1 (practice): closed the table"


@pytest.mark.clause("nsw 3.6", "nsw 3.3.1")
@pytest.mark.parametrize(
    ("entered", "commission"),
    [
        ({"pot": 110, "seats": (0,), "uncalled": 30}, 8),
        ({"pot": 240, "seats": (0,)}, 15),
        ({"pot": 20, "seats": (0,), "waiver": "forced-bets"}, 0),
        ({"pot": 200, "seats": (0, 1), "waiver": "tie"}, 0),
        ({"pot": 100, "seats": (0, 1)}, 10),
    ],
)
def test_a_busy_dealer_enters_just_the_pot_and_the_winner(live, entered, commission):
    live.open(commission=TEN_PERCENT).tap(c.EnterPot, **entered)
    live.do(c.Close(agreed=True))
    assert live.ledger().get("house/commission", 0) == 100 * commission


@pytest.mark.parametrize(("pot", "words"), [(59, "5: 10% of 59, rounded down."), (60, "6: 10% of 60.")])
def test_the_working_of_an_entered_pot_says_when_commission_was_rounded_down(live, pot, words):
    live.open(commission=TEN_PERCENT).quick_hand(pot)
    assert live.hand.working[0].text == f"Commission is {words}"


def test_a_player_who_faces_a_bet_and_cannot_raise_is_not_offered_a_bet(live):
    live.open(stacks=(40, 100, 400)).start()
    live.play(250)
    assert (live.hand.turn.can, live.hand.turn.opened) == (("fold", "call"), True)


def test_a_pot_entered_by_mistake_can_be_undone_and_the_stacks_come_back(live):
    live.open(stacks=(100, None, 100), commission=TEN_PERCENT).start()
    live.play(10)
    live.quick_hand(50)
    assert live.stacks() == [None] * 3
    live.tap(c.Undo)
    live.play("fold", "fold")
    assert live.stacks() == [99, None, 103]


def test_an_all_in_with_an_uncounted_stack_asks_for_it_and_makes_the_side_pots(room, live):
    live.open(stacks=(None,) * 4).start()
    assert (live.hand.turn.least, live.hand.turn.most) == (4, None)
    live.play(250)
    assert refusal(live.enter, Says(live.player("Di"), "all-in"))[0] == "count-stack"
    live.tap(c.TellStack, live.player("Di"), 40, all_in=True)
    live.tap(c.TellStack, live.player("Ann"), 99, all_in=True)
    live.play("call")
    room.restart()
    assert [(pot.amount, pot.players) for pot in live.hand.cards.pots] == [
        (160, (0, 1, 2, 3)),
        (180, (0, 1, 2)),
        (300, (1, 2)),
    ]
    live.to_showdown()
    live.award("Di")
    assert list(live.prompts()) == ["A side pot is still to be won. Name the next best hand."]
    live.award("Bo")
    assert [player.won for player in live.hand.cards.players] == [0, 480, 0, 160]
    assert live.stacks() == [None] * 4


def test_a_refusal_names_the_player_and_no_limit_to_an_uncounted_stack(live):
    live.open().start()
    with pytest.raises(Refusal, match="It is Cy's turn, to fold, call 2 or raise to 4 or more"):
        live.enter(Act(live.player("Ann"), "fold"))


def test_an_uncounted_stack_has_no_trivial_chips(live):
    live.open("adelaide", stacks=(None, 100), blinds=(3, 6), min_bet=6, trivial_chips_play=False)
    live.start()
    assert [remark.text for remark in live.hand.remarks if "too little" in remark.text] == [
        "Bo: 1 is too little to bet, and does not play."
    ]


def test_skipped_board_cards_are_asked_for_only_when_a_hand_is_to_be_read(live):
    live.open().start()
    live.play("fold")
    live.to_showdown("Kh9d4c")
    assert refusal(live.show, "Ann", "KsQs")[0] == "cards-needed"
    live.tap(c.NameCards, dict(zip(live.hand.skipped, ("2s", "As"), strict=True)))
    live.show("Ann", "KsQs")
    live.show("Bo", "Ad9c")
    assert live.hand.cards.boards == [["Kh", "9d", "4c", "2s", "As"]]
    assert set(live.hand.cards.players[1].holdings[0].cards) == {"As", "Ad", "9c", "9d", "Kh"}
    live.tap(c.Undo)
    assert "Ad" not in live.hand.seen


def test_the_board_cannot_be_skipped_once_hands_are_on_their_backs(live):
    live.open(stacks=(50, 50)).start()
    live.play(50, "call")
    live.show("Ann", "KsQs")
    assert refusal(live.deal)[0] == "cards-needed"


def test_a_card_entered_twice_is_queried_and_nothing_changes(live):
    live.open().start()
    live.call_round()
    live.deal("Kh9d4c")
    live.call_round()
    before = live.view()
    assert refusal(live.deal, "9d")[0] == "duplicate-card"
    assert live.view() == before


def test_stud_needs_its_up_cards_to_find_the_opener(live):
    live.open(game="seven-card-stud").start()
    assert refusal(live.deal)[0] == "cards-needed"
    live.deal("Ks2d9h")
    assert live.hand.names[live.hand.turn.player] == "Bo"


def test_a_draw_is_just_a_count_and_the_console_says_who_is_served(live):
    live.open("standard", "draw-blind").start()
    live.call_round()
    for count in (3, 0, 1):
        live.tap(c.Draw, count)
    assert "Burn one, then serve Bo 3 cards." in live.prompts()
    live.deal()
    assert list(live.prompts()) == ["No burn: serve Ann 1 card."]


def test_words_and_chips_get_their_ruling(live):
    live.open().start()
    live.play(100)
    live.enter(Pushes(live.player("Ann"), ((100, 25, 25, 9),)))
    assert (live.hand.ruling[0].clause, live.hand.cards.players[0].bet) == ("nsw 7.7", 198)


@pytest.mark.clause("nsw 25.9")
def test_only_staff_who_deal_can_call_a_misdeal_and_it_is_recorded(live):
    live.open().start()
    assert refusal(live.mishap, "no-cut", by="inspector")[0] == "not-allowed"
    live.mishap("no-cut", why="Bo saw it")
    act = live.last_act()
    assert (act.who, act.what, act.why) == ("Dealer", "Table 1: The deck was not cut", "Bo saw it")
    assert (act.before, act.clause) == ("Hand 1, pre-flop, pot 3", live.hand.ruling[0].clause)
    assert act.after.startswith("Misdeal")


def test_the_inspector_reads_the_same_hand_and_can_change_nothing(room, live):
    live.open().start()
    assert (live.view("inspector").hand, live.view("inspector").may_deal) == (live.hand, False)
    for command in (c.Undo(live.view().token), seat_guest(0, "Zed"), c.CountDeck(52), c.CallFloor(), c.Close()):
        assert refusal(live.do, command, by="inspector")[0] == "not-allowed"


def test_a_matter_of_discretion_goes_to_the_floor_with_its_hand_and_clause(room, live):
    live.open().start()
    assert refusal(live.mishap, "breach", "Bo", choice="dead")[0] == "needs-floor"
    live.do(c.CallFloor(mishap=Mishap("breach", (1,))))
    room.restart()
    (table,) = room.call(room.service.live.floor()).tables
    live.mishap("breach", "Bo", choice="dead", by="supervisor", why="Second time")
    assert (table.hand, table.call.clause) == ("Hand 1, pre-flop, pot 3", live.hand.ruling[0].clause)
    assert (live.last_act().who, live.last_act().why) == ("Supervisor", "Rule the hand dead. Second time")
    assert refusal(live.tap, c.Undo)[0] == "needs-floor"
    assert refusal(live.do, c.CloseCall("Dead"))[0] == "not-allowed"
    live.do(c.CloseCall("Ruled dead"), by="supervisor")
    assert (live.view().summary.call, live.last_act().why) == (None, "Ruled dead")


def test_a_call_cites_the_clause_for_what_it_is_about(live):
    live.open().start()
    live.enter(Pushes(live.hand.turn.player, ((100,),)))
    live.play("call")
    for about, clause in (("ruling", "nsw 7.9"), ("clock", "nsw 26.12"), ("deck", "nsw 4.4")):
        live.do(c.CallFloor(about=about))
        assert live.view().summary.call.clause == clause


def test_a_closed_table_leaves_the_floor(room, live):
    first = live.open().id
    live.open().do(c.Close(agreed=True))
    assert [table.id for table in room.call(room.service.live.floor()).tables] == [first]


@pytest.mark.parametrize(
    ("book", "game", "seconds"),
    [
        pytest.param("nsw", "holdem", 40, marks=pytest.mark.clause("nsw 26.12")),
        pytest.param("adelaide", "holdem", 40, marks=pytest.mark.clause("adelaide 53a")),
        pytest.param("canberra", "two-card-manila", 90, marks=pytest.mark.clause("canberra 4.6")),
    ],
)
def test_a_called_clock_runs_for_the_rulebooks_time_and_the_hand_is_then_dead(room, live, book, game, seconds):
    live.open(book, game).start()
    if live.hand.dealing:
        live.deal()
    player = live.hand.turn.player
    live.tap(c.CallClock, by="supervisor")
    room.wait(1000 * seconds - 1)
    assert (live.hand.turn.player, live.console().remaining_ms) == (player, 1)
    room.wait(1)
    assert live.hand.cards.players[player].status == "folded"
    assert live.hand.ruling[0].clause.startswith(book)


@pytest.mark.parametrize(("book", "number"), [under("nsw 26.12", "26.12"), under("canberra 4.6", "4.6")])
def test_where_the_clock_is_the_supervisors_a_dealer_is_offered_only_the_floor(live, book, number):
    live.open(book).start()
    if live.hand.dealing:
        live.deal()
    assert refusal(live.tap, c.CallClock) == ("needs-floor", f"{book} {number}")
    assert [bool(live.view(by).hand.clock_seconds) for by in ("dealer", "supervisor")] == [False, True]


def test_a_clock_stops_when_its_player_acts_but_not_for_another_or_a_restart(room, live):
    live.open("adelaide", stacks=(None,) * 4).start()
    live.tap(c.CallClock)
    room.wait(10_000)
    live.enter(Says(live.player("Ann"), "call"))
    room.restart(down_ms=600_000)
    assert 29_000 <= live.console().remaining_ms <= 31_000
    live.play("call")
    assert live.console().remaining_ms is None


@pytest.mark.clause("christchurch 16", "christchurch 17")
def test_in_christchurch_the_supervisor_sets_the_clock_and_a_third_extension_is_refused(live):
    live.open("christchurch").start()
    assert refusal(live.tap, c.CallClock, 60) == ("needs-floor", "christchurch 16")
    live.tap(c.CallClock, 60, by="supervisor")
    assert live.console().remaining_ms == 70_000  # with the count of ten
    buys = BuysTime(live.hand.turn.player)
    live.enter(buys)
    live.enter(buys)
    assert refusal(live.enter, buys) == ("no-more-time", "christchurch 17")


@pytest.mark.parametrize(
    "command",
    [
        lambda token: c.Enter(token, Act(7, "fold")),
        lambda token: c.Enter(token, Knocks(-1)),
        lambda token: c.Enter(token, Muck(0)),
        lambda token: c.Enter(token, Awards((9,))),
        lambda token: c.Enter(token, Mishap("sneeze")),
        lambda token: c.Enter(token, Mishap("exposes", (0,), ("Zz",))),
        lambda token: c.Enter(token, Mishap("no-cut"), "x" * 301),
        lambda token: c.NameCards(token, {0: "As"}),
        lambda token: c.ShowHand(token, 0, ("As", "Ks")),
        lambda token: c.DealCards(token),
        lambda token: c.Draw(token, 2),
        lambda token: c.TellStack(token, 3, 10),
        lambda token: c.EnterPot(token, 10, (5,)),
        lambda token: c.EnterPot(token, 10, (0,), uncalled=10),
        lambda token: c.EnterPot(token, 10, (0,), waiver="tie"),
        lambda token: c.StartHand(token),
        lambda token: c.Unseat(-1),
        lambda token: c.Close(),
    ],
)
def test_a_command_that_makes_no_sense_now_is_refused_and_changes_nothing(live, command):
    live.open().start()
    before = msgspec.json.encode(live.view())
    refusal(live.do, command(live.view().token))
    assert msgspec.json.encode(live.view()) == before
