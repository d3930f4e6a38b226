"""A game among friends, as the service runs it. Ann hosts."""

import tomllib

import pytest

from floorcall.room.online import commands as c
from floorcall.room.online.chat import BURST, BURST_MS, LINES_KEPT
from floorcall.room.online.door import MOST_REQUESTS
from floorcall.room.online.evolving import MOST_ACCOUNTS
from floorcall.room.online.game_changes import reminder
from floorcall.rulebooks import Commission, Refusal, usual_sign


def refusal(room, player, command):
    with pytest.raises(Refusal) as refused:
        room.do(player, command)
    return refused.value


def answer(room, player, approve=True):
    room.do(player, c.Answer(room.view(player).requests[0].number, approve))


def latest_note(room):
    return room.view().notes[-1].text


def fold_out(room):
    while not room.view().hand.cards.over:
        room.play("fold")


def fold_a_hand(room):
    room.wait_for_table()
    fold_out(room)


def chat(room, viewer=None):
    return [f"{line.name}: {line.text}" for line in room.call(room.service.talk.lines(room.table, viewer))]


@pytest.fixture
def guarded(room):
    room.open()
    room.do("ann", c.RequireApproval(True))
    return room


def test_a_request_outlasts_a_restart_and_only_hosts_and_its_asker_see_it(guarded):
    guarded.do("di", c.Sit("di", 150, seat=5))
    guarded.wait_for_table()
    guarded.restart()
    assert [len(guarded.view(viewer).requests) for viewer in ("ann", "di", "bo", None)] == [1, 1, 0, 0]
    assert refusal(guarded, "di", c.Answer(guarded.view("di").requests[0].number, True)).code == "not-host"
    answer(guarded, "ann")
    assert guarded.view().seats[5].stack == 150


def test_one_who_is_turned_away_is_told_and_gets_no_chips(guarded):
    before = guarded.balances()
    guarded.do("di", c.Sit("di", 200))
    answer(guarded, "ann", approve=False)
    assert guarded.view("di").you.declined
    assert guarded.balances() == before


def test_an_approval_meant_for_one_amount_does_not_grant_another(guarded):
    guarded.do("bo", c.Buy(10))
    seen = guarded.view("ann").requests[0].number
    guarded.do("bo", c.Buy(10_000))
    assert refusal(guarded, "ann", c.Answer(seen, True)).code == "answered"


def test_two_who_ask_for_one_seat_both_get_in(guarded):
    for name in ("di", "ed"):
        guarded.do(name, c.Sit(name, 200, seat=5))
    answer(guarded, "ann")
    answer(guarded, "ann")
    assert [guarded.view(name).your_seat for name in ("di", "ed")] == [5, 3]


def test_requests_are_checked_when_made_and_are_bounded(guarded):
    assert refusal(guarded, "di", c.Sit(" ", 200)).code == "name"
    for number in range(MOST_REQUESTS):
        guarded.do(f"stranger {number}", c.Sit("x", 200))
    assert refusal(guarded, "di", c.Sit("di", 200)).code == "many-requests"


def test_a_co_host_answers_requests_but_has_no_power_over_the_host(guarded):
    guarded.do("ann", c.CoHost(1, True))
    guarded.do("cy", c.Buy(50))
    answer(guarded, "bo")
    assert guarded.seat("cy").stack == 250
    for command in (c.Remove(0), c.Mute(0, True), c.CoHost(2, True)):
        assert refusal(guarded, "bo", command).code == "not-host"


@pytest.mark.parametrize(
    "command", [c.AddSeat(), c.Adjust(1, 5), c.Pause(True), c.LastHands(1), c.Mute(2, True), c.ChangeGame(())]
)
def test_a_guest_has_none_of_the_hosts_powers(guarded, command):
    assert refusal(guarded, "bo", command).code == "not-host"


@pytest.mark.clause("christchurch 7")
def test_the_hosts_changes_wait_for_the_hand_and_never_take_winnings(room):
    room.open("christchurch")
    room.wait_for_table()
    room.do("ann", c.Adjust(0, -50))
    assert latest_note(room) == "ann takes 50 off ann's stack, after this hand."
    assert room.seat("ann").stack == 200
    fold_out(room)
    assert [room.seat(name).stack for name in ("ann", "cy")] == [150, 201]
    assert refusal(room, "ann", c.Adjust(2, -201)).clause == "christchurch 7"
    assert room.balances()["house/bank"] == -550


def test_a_player_adds_a_device_mid_hand_and_can_sign_it_out(room):
    room.open()
    room.wait_for_table()
    room.do("tablet", c.AskForDevice(1))
    assert not room.view("cy").requests
    answer(room, "bo")
    room.restart()
    assert room.view("tablet").hand == room.view("bo").hand
    room.do("bo", c.DropDevices())
    assert room.view("tablet").hand == room.view().hand


def test_a_host_hands_over_a_seat_only_once_its_hand_is_over(room):
    room.open()
    room.wait_for_table()
    room.do("laptop", c.AskForDevice(1))
    answer(room, "ann")
    assert room.view("laptop").hand == room.view().hand
    fold_out(room)
    assert (room.view("laptop").your_seat, room.view("bo").your_seat) == (1, None)
    room.do("laptop", c.Buy(100))
    assert [line.bought for line in room.view().standings if line.name == "bo"] == [300]
    room.do("bo", c.Sit("bo's phone", 200))
    assert (room.view("laptop").your_seat, room.view("bo").your_seat) == (1, 3)


def test_the_time_bank_follows_the_clock_survives_a_gap_and_stays_spent(room):
    sign = usual_sign("standard", "holdem", "no-limit")
    room.table = room.call(room.service.online.open_table("ann", "Kitchen", sign, 2, 20, bank_seconds=30))
    for name in ("ann", "bo"):
        room.do(name, c.Sit(name, 200))
    room.wait_for_table()
    slow = room.to_act()
    room.wait(25_000)
    room.restart(down_ms=600_000)
    room.wait(10_000)
    room.play("call")
    assert (room.seat(slow).away, room.seat(slow).bank_seconds) == (False, 10)
    assert room.snapshot().remaining_ms == 20_000


def test_the_table_is_told_who_ran_out_of_time(room):
    room.open()
    room.wait_for_table()
    while room.to_act() == "ann":
        room.wait_for_table()
    assert latest_note(room) == "ann runs out of time, and sits out."


def test_a_pause_stops_the_clock_and_the_next_deal_but_not_the_players(room):
    room.open()
    room.wait_for_table()
    room.do("ann", c.Pause(True))
    room.wait(30_000)
    assert room.to_act() == "ann"
    fold_out(room)
    assert room.snapshot().remaining_ms is None
    room.do("ann", c.Pause(False))
    room.wait_for_table()
    assert room.view().hands == 2


def test_cards_may_be_shown_once_the_hand_is_over_and_no_chips_move(room):
    room.open()
    room.wait_for_table()
    assert refusal(room, "cy", c.Show(1)).code == "stale"
    fold_out(room)
    before = room.balances()
    room.do("cy", c.Show(1))
    room.restart()
    hand = room.view().hand
    assert [sum(bool(card.face) for card in player.cards) for player in hand.cards.players] == [0, 2, 0]
    assert [remark.text for remark in hand.results] == ["cy wins 2."]
    assert room.balances() == before


def test_a_player_who_always_shows_is_never_mucked(room):
    room.open()
    for name in ("ann", "bo", "cy"):
        room.do(name, c.AlwaysShow(True))
    for _ in range(3):
        room.play_hand()
        assert all(player.status == "live" for player in room.view().hand.cards.players)


def test_a_straddle_is_offered_to_the_next_under_the_gun_and_lasts_one_hand(room):
    room.open(straddles=(4,))
    assert [room.view(name).you.straddle_offer for name in ("ann", "bo", "cy")] == [4, 0, 0]
    room.do("ann", c.Straddle(True, once=True))
    pots = []
    for _ in range(4):
        room.wait_for_table()
        pots.append(room.view().hand.cards.pot)
        fold_out(room)
    assert pots == [7, 3, 3, 3]


@pytest.mark.clause("nsw 8.3")
def test_a_new_game_waits_three_hands_unless_all_agree(room):
    room.open("nsw")
    room.do("ann", c.ChangeGame((usual_sign("nsw", "omaha", "pot-limit"),)))
    for _ in range(3):
        fold_a_hand(room)
        assert room.view().sign.game == "holdem"
    fold_a_hand(room)
    assert room.view().sign.game == "omaha"
    room.do("ann", c.ChangeGame((usual_sign("standard", "razz", "fixed-limit"),)))
    for name in ("bo", "cy"):
        assert room.view().sign.game == "omaha"
        room.do(name, c.Agree(room.view().proposal.number))
    assert (room.view().sign.game, room.view().hand) == ("razz", None)


@pytest.mark.clause("nsw 8.3")
def test_agreement_does_not_shorten_the_notice_of_a_higher_minimum(room):
    room.open("nsw")
    room.do("ann", c.ChangeGame((usual_sign("nsw", "holdem", "no-limit", blinds=(2, 5), min_bet=5),)))
    for name in ("bo", "cy"):
        room.do(name, c.Agree(room.view().proposal.number))
    fold_a_hand(room)
    assert room.view().sign.blinds == (1, 2)
    room.restart(down_ms=20 * 60_000)
    fold_a_hand(room)
    assert room.view().sign.blinds == (2, 5)


@pytest.mark.clause("adelaide 38")
def test_where_stakes_need_agreement_no_notice_is_enough(room):
    room.open("adelaide")
    room.do("ann", c.ChangeGame((usual_sign("adelaide", "holdem", "no-limit", blinds=(2, 4), min_bet=4),)))
    room.do("bo", c.Agree(room.view().proposal.number))
    for _ in range(4):
        fold_a_hand(room)
    assert (room.view().sign.blinds, room.view().proposal.yet_to_agree) == ((1, 2), ["cy"])


def test_a_rotation_deals_a_lap_of_each_and_comes_round(room):
    room.open(stacks=(200, 200))
    room.do("ann", c.ChangeGame(tuple(usual_sign("standard", game, "pot-limit") for game in ("omaha", "holdem"))))
    room.do("bo", c.Agree(room.view().proposal.number))
    played = []
    for _ in range(5):
        fold_a_hand(room)
        room.restart()
        played.append(room.view().sign.game)
    assert played == ["omaha", "omaha", "holdem", "holdem", "omaha"]


def test_a_change_must_suit_the_table(room):
    room.open()
    assert refusal(room, "ann", c.ChangeGame((room.view().sign,))).code == "no-change"
    assert refusal(room, "ann", c.ChangeGame((usual_sign("nsw", "holdem", "no-limit", decimals=2),))).code == "chips"
    assert refusal(room, "bo", c.Agree(1)).code == "stale"


def test_the_night_ends_after_the_last_hands_with_results_that_sum_to_nothing(room):
    room.open(commission=Commission(per_hand=1))
    room.do("cy", c.Leave())
    room.do("cy", c.Sit("cy", 100))
    room.do("ann", c.LastHands(2))
    room.play_hand()
    room.play_hand()
    room.wait_for_table()
    view = room.view()
    assert (view.hands, any(view.seats), view.closed) == (2, False, False)
    assert {line.name: line.bought for line in view.summary} == {"ann": 200, "bo": 200, "cy": 300, "Commission": 0}
    assert (sum(line.net for line in view.summary), view.summary[-1].net) == (0, 6)
    assert room.balances() == {"house/bank": -6, "house/commission": 6}


def test_a_game_that_breaks_need_not_play_its_last_hands(room):
    room.open(stacks=(200, 200))
    room.do("ann", c.LastHands(3))
    room.do("bo", c.Leave())
    room.wait_for_table()
    assert len(room.view().summary) == 2


def test_the_ledger_of_a_table_that_many_pass_through_stays_short_and_whole(room):
    room.open(stacks=())
    for number in range(MOST_ACCOUNTS + 5):
        room.do(f"p{number}", c.Sit("p", 100))
        room.do(f"p{number}", c.Leave())
    standings = room.view().standings
    assert len(standings) <= MOST_ACCOUNTS + 1
    assert sum(line.bought for line in standings) == 100 * (MOST_ACCOUNTS + 5)


@pytest.mark.parametrize("game", ["holdem", "seven-card-stud", "draw-ante", "pineapple"])
def test_a_players_own_hands_hold_only_what_they_saw(room, game):
    room.open("standard", game, "fixed-limit")
    room.wait_for_table()
    seen = set()
    while True:
        cards = room.view("bo").hand.cards
        seen |= {card.face for player in cards.players for card in player.cards} | set(cards.boards[0])
        if cards.over:
            break
        room.play_on()
    text = "".join(room.call(room.service.online.own_hands(room.table, "bo")))
    last_words = [action.split()[-1] for action in tomllib.loads(text)["1"]["actions"] if action.count(" ") > 1]
    written = {word[at : at + 2] for word in last_words if not word.isdigit() for at in range(0, len(word), 2)}
    assert seen - {None} == written - {"??"}
    assert "".join(room.call(room.service.online.own_hands(room.table, "stranger"))) == ""


def test_chat_stays_out_of_the_table_and_keeps_its_latest_lines_through_a_restart(room):
    room.open(stacks=(200,))
    before = room.stored()
    for number in range(LINES_KEPT + 2):
        room.now += BURST_MS // BURST
        room.do("ann", c.Say(f" line\u202e  {number}\x00"))
    room.restart()
    assert chat(room) == [f"ann: line {number}" for number in range(2, LINES_KEPT + 2)]
    assert room.stored() == before


def test_chat_refuses_spectators_floods_blanks_and_the_muted(room):
    room.open()
    assert refusal(room, "rail", c.Say("fold!")).code == "not-seated"
    assert {refusal(room, "bo", c.Say(text)).code for text in (" \n", "x" * 1001, "x\n" * 46)} == {"chat"}
    for _ in range(BURST):
        room.do("bo", c.Say("hi"))
    assert refusal(room, "bo", c.Say("hi")).code == "throttled"
    room.do("ann", c.Mute(1, True))
    assert (refusal(room, "bo", c.Say("hi")).code, chat(room)) == ("muted", [])


def test_spectators_are_counted_once_a_browser(room):
    room.open()
    attend = room.service.online.attend
    with attend(room.table, "bo") as changed, attend(room.table, "rail"), attend(room.table, "rail"):
        assert (room.snapshot().spectators, changed.is_set()) == (1, True)
    assert room.snapshot().spectators == 0


@pytest.mark.parametrize(
    ("options", "words"), [({"award": "high-low-8"}, "an eight or better"), ({"joker": True}, "The joker is wild")]
)
def test_a_games_reminder_says_what_its_name_does_not(options, words):
    table = ("canberra", "two-card-manila") if "joker" in options else ("standard", "omaha")
    assert words in reminder(usual_sign(*table, "pot-limit", **options))
    assert words not in reminder(usual_sign(*table, "pot-limit"))


def test_a_seat_added_during_a_hand_outlasts_a_restart_and_is_dealt_to(room):
    room.open(seats=3)
    room.wait_for_table()
    assert refusal(room, "di", c.Sit("di", 200)).code == "table-full"
    room.do("ann", c.AddSeat())
    room.restart()
    room.do("di", c.Sit("di", 200))
    fold_out(room)
    for _ in range(3):
        fold_a_hand(room)
    assert len(room.view().hand.cards.players) == 4


def test_no_seat_is_added_beyond_what_a_game_to_come_can_deal_to(room):
    room.open("nsw", seats=9)
    room.do("ann", c.ChangeGame((usual_sign("nsw", "seven-card-stud", "fixed-limit"),)))
    assert "seats 2 to 9" in refusal(room, "ann", c.AddSeat()).message
