import pytest

from floorcall.room.online import commands as at_table
from floorcall.rulebooks import Refusal
from floorcall.service.online_streams import finished_hands
from floorcall.tournaments import commands as c
from floorcall.tournaments.entrant import Seat
from tests.support.command_line import floorcall
from tests.support.director import DIRECTOR
from tests.support.hand_files import answers

STEEP = [{"blinds": [100 * 2**level, 200 * 2**level], "minutes": 1} for level in range(6)]
REBUYS = {"chips": 1000, "until_level": 3, "price_cents": 10_00}


def entrant(name):
    return int(name[1:])


def seated(event):
    """Names by table, as the tables themselves have them."""
    ids = event.call(event.room.service.tables.ids())
    views = {int(id.rpartition("-")[2]): event.call(event.room.service.online.view(id, None)).table for id in ids}
    return {number: {seat.name for seat in view.seats if seat} for number, view in views.items() if any(view.seats)}


@pytest.mark.slow
def test_computers_play_an_event_from_the_draw_to_the_prizes_through_a_restart(event, room):
    event.begin(computers=10, seats=4, levels=STEEP, prizes={"percents": [50, 30, 20], "added_cents": 100_00})
    assert sorted(map(len, seated(event).values())) == [3, 3, 4]
    while event.wall.left > 8:
        event.next_deadline()

    room.restart(down_ms=600_000)
    while event.wall.stage == "playing":
        event.next_deadline()
        room.tick()
        names = [name for table in seated(event).values() for name in table]
        assert len(names) == len(set(names)) == (event.wall.left if event.wall.stage == "playing" else 0)

    results = event.results
    assert results.stage == "paid"
    assert len(results.results) == 10
    assert sum(each.prize_cents for each in results.results) == 100_00
    assert event.chips() == {}
    assert room.store.balances("play") == room.store.balances("cents") == {}
    assert room.store.due(room.now + 10**9) == []
    assert all(sum(hand.result.stacks) == sum(hand.stacks) for hand, _ in finished_hands(room.store))


def test_an_ordinary_hand_adds_nothing_to_the_event(event):
    event.begin(people=3)
    version = event.version()
    for number in (1, 2, 3):
        assert event.deal().hands == number
        event.fold_round()
    assert event.version() == version


def test_tables_open_after_a_crash_that_follows_the_start(event, room):
    event.announce(dealing="online", field=4, start=False)
    room.tick()
    event.do(c.Start())
    assert event.call(room.service.tables.ids()) == []
    room.restart()
    assert seated(event) == {1: {"P1", "P2", "P3", "P4"}}


def test_an_elimination_and_the_move_that_it_causes_are_one_commit(event, room):
    event.begin(people=7, seats=3)
    event.use(next(number for number, names in seated(event).items() if len(names) == 2))
    event.deal()
    pair = event.names()
    event.all_in(*pair)
    room.wait(room.snapshot().remaining_ms - 1)
    room.now += 1
    event.call(room.service.keepers.expire(f"table/{room.table}", room.now))  # and the tables are not caught up
    told = {table.number: {f"p{number}" for number in table.players.values()} for table in event.view.tables}
    assert event.wall.left == 6
    assert seated(event) == told
    assert sorted(event.standing(name).place or 0 for name in pair) == [0, 7]


@pytest.mark.clause("nsw 28.2.2")
def test_a_hand_keeps_the_level_at_which_it_began(event, room):
    levels = [{"blinds": [10, 20], "minutes": 1}, {"blinds": [25, 50], "ante": 5, "minutes": 1}]
    event.begin(people=3, levels=levels)
    event.deal()
    event.do(c.AdjustClock(-60))
    room.tick()
    assert (room.view().sign.blinds, room.snapshot().tournament.level) == ((10, 20), 2)
    event.fold_round()
    assert event.deal().hand.cards.pot == 25 + 50 + 3 * 5


@pytest.mark.clause("nsw 28.2.4", "adelaide 96")
@pytest.mark.parametrize("book", ["nsw", "adelaide"])
def test_heads_up_the_button_posts_the_small_blind_and_opens(event, room, book):
    event.begin(book, people=2)
    view = event.deal()
    button = view.seats[view.button].name
    assert (event.bets()[button], room.to_act()) == (10, button)


@pytest.mark.clause("nsw 28.2.3")
def test_the_small_blind_and_then_the_button_are_dead_once_the_big_blind_has_gone(event, room):
    event.begin("nsw", people=5, play={"button": "dead"})
    event.deal()
    _, big, next_big, *_ = event.names()
    event.do(c.Disqualify(entrant(big), "Abuse"))
    event.fold_round()
    event.deal()
    assert event.bets() == {next_big: 20}
    event.fold_round()
    view = event.deal()
    assert view.seats[view.button] is None
    assert event.bets()[next_big] == 10


@pytest.mark.clause("nsw 28.5.10", "nsw 28.7.4", "adelaide 92", "adelaide 93", "canberra 20.11", "christchurch 28")
@pytest.mark.parametrize(
    ("book", "statuses"),
    [
        ("adelaide", ["dead", "dead"]),
        ("christchurch", ["dead", "dead"]),
        ("nsw", ["dead", "live"]),
        ("canberra", ["live", "live"]),
    ],
)
def test_absent_blinds_post_and_their_hands_die_when_the_rulebook_says(event, room, book, statuses):
    event.begin(book, people=5)
    event.deal()
    _, small, big, *_ = event.names()
    event.fold_round()
    event.sit_out(small)
    event.sit_out(big)
    before = {name: room.seat(name).stack for name in (small, big)}
    event.deal()
    assert [event.dealt()[name].status for name in (small, big)] == statuses
    while not room.view().hand.cards.over:
        room.wait_for_table() if room.to_act() in before else room.play_on()
    assert [before[name] - room.seat(name).stack for name in (small, big)] == [10, 20]


@pytest.mark.clause("adelaide 93")
def test_an_absent_player_is_blinded_off_to_the_last_chip(event, room):
    event.begin("adelaide", people=2, levels=STEEP[1:2])
    event.sit_out("p2")
    for _ in range(20):
        if event.wall.stage == "playing":
            event.deal()
    assert [each.name for each in event.results.results] == ["p1", "p2"]


@pytest.mark.clause("adelaide 111")
def test_a_penalty_kills_so_many_hands(event, room):
    event.begin(people=3)
    event.do(c.Penalise(1, "hands", "Abuse", 2))
    statuses = []
    for _ in range(3):
        event.deal()
        statuses.append((event.dealt()["p1"].status, event.standing("p1").barred))
        event.fold_round()
    assert statuses == [("dead", True), ("dead", True), ("live", False)]


@pytest.mark.clause("nsw 28.7.8", "nsw 28.7.9", "adelaide 101")
@pytest.mark.parametrize(("book", "folds", "over"), [("nsw", True, True), ("adelaide", False, False)])
def test_a_turn_lasts_as_long_as_the_event_says(event, room, book, folds, over):
    event.begin(book, people=2, play={"shot_clock": 25, "clock_folds": folds})
    event.deal()
    room.play("call")
    assert room.snapshot().remaining_ms == 25_000
    room.wait_for_table()
    assert room.view().hand.cards.over == over


@pytest.mark.clause("canberra 20.16")
def test_a_new_pace_holds_from_the_next_hand(event, room):
    event.begin("canberra", people=3)
    event.deal()
    event.do(c.SetPace(45, "Announced"))
    event.fold_round()
    event.deal()
    assert room.snapshot().remaining_ms == 45_000


@pytest.mark.parametrize(
    ("stop", "go_on", "words"),
    [(c.Pause(), c.Resume(), "The clock is paused."), (c.CallBreak(5), c.CallBreak(0), "The players are on a break.")],
)
def test_the_hand_in_play_is_finished_and_no_other_begins_while_play_is_stopped(event, room, stop, go_on, words):
    event.begin(people=3)
    event.deal()
    event.do(stop)
    event.fold_round()
    room.wait(12_000)
    assert (room.view().hands, room.view().hold) == (1, words)
    event.do(go_on)
    assert event.deal().hands == 2


def test_hand_for_hand_a_table_waits_for_the_others(event, room):
    event.begin(people=8, seats=4)
    event.do(c.HandForHand(on=True))
    event.deal()
    event.fold_round()
    assert event.deal().hold.startswith("Hand for hand")
    event.use(2)
    event.fold_round()
    event.deal()
    event.use(1)
    assert event.deal().hands == 2


@pytest.mark.clause("nsw 28.7.10")
@pytest.mark.parametrize("answer", ["rebuy", "no-rebuy", None])
def test_a_player_with_no_chips_rebuys_or_is_out(event, room, answer):
    event.begin("nsw", people=3, rebuy=REBUYS)
    event.deal()
    event.all_in("p1", "p2")
    loser = next(name for name in ("p1", "p2") if not room.seat(name).stack)
    event.deal()
    assert event.standing(loser).must_rebuy
    room.do(loser, at_table.BuyBack(answer)) if answer else room.wait(20_000)
    room.tick()
    if answer == "rebuy":
        assert room.seat(loser).stack == 1000
    else:
        assert (room.seat(loser), event.standing(loser).place) == (None, 3)


@pytest.mark.clause("adelaide 95")
def test_an_add_on_reaches_the_stack_once_the_hand_is_over(event, room):
    event.begin("adelaide", people=3, add_on={"chips": 500, "level": 1})
    event.deal()
    button = event.names()[-1]
    room.do(button, at_table.BuyBack("add-on"))
    room.tick()
    assert room.seat(button).stack == 1000
    event.fold_round()
    event.deal()
    assert room.seat(button).stack + event.bets()[button] == 1500
    assert sum(chips for name, chips in event.chips().items() if "/stack/" in name) == 3500


@pytest.mark.clause("nsw 28.5.7", "nsw 28.5.8")
def test_a_special_round_is_the_next_hand_to_begin(event, room):
    event.begin("nsw", people=4)
    event.deal()
    event.do(c.AnnounceRound("bonus", chips=300), c.AnnounceRound("elimination"))
    event.fold_round()
    assert "bonus" in event.deal().special
    winner = event.names()[1]
    event.fold_round()
    assert "elimination" in event.deal().special
    assert room.seat(winner).stack + event.bets()[winner] == 1310
    event.fold_round()
    event.deal()
    assert len(event.names()) == event.wall.left == 3


@pytest.mark.clause("nsw 28.7.1", "canberra 20.14")
@pytest.mark.parametrize(
    "command",
    [at_table.Buy(100), at_table.Leave(), at_table.Straddle(True), at_table.Sit("Zed", 500), at_table.AddComputer()],
)
def test_nobody_brings_chips_or_takes_them_away(event, room, command):
    event.begin(people=3)
    with pytest.raises(Refusal, match="The tournament seats"):
        room.do("p1", command)


def test_cancelling_voids_the_hand_in_play_and_closes_the_table(event, room):
    event.begin(people=3)
    event.deal()
    event.do(c.Cancel("Power cut"))
    room.tick()
    assert room.view().closed
    assert not any(room.view().seats)
    assert not [name for name in event.chips() if name.startswith("table/")]


def test_a_bracket_seats_each_round_at_fresh_stacks(event, room):
    event.begin("nsw", computers=3, seats=2, levels=STEEP[2:], bracket={"best_of": 3})
    while event.wall.stage == "playing":
        event.next_deadline()
    room.tick()
    assert [each.place for each in event.results.results] == [1, 2, 3]
    assert event.chips() == {}


def test_computers_cannot_enter_an_event_that_costs_money(event, room):
    event.announce(dealing="online")
    with pytest.raises(Refusal, match="pay nothing"):
        event.call(room.service.tournament_tables.add_computers(event.id, DIRECTOR, 3))


def test_hands_with_an_absent_player_or_no_small_blind_replay_from_an_export(event, room):
    event.begin(people=6)
    event.deal()
    _, big, *_, button = event.names()
    event.do(c.Disqualify(entrant(big), "Abuse"))
    event.fold_round()
    event.sit_out(button)
    for _ in range(2):
        event.deal()
        room.finish_hand()
    exported = floorcall("export", "--data", str(room.folder)).stdout
    assert exported.count("is absent") == 2
    assert [(hand["status"], hand["agrees"]) for hand in answers(exported)] == [("complete", True)] * 3


def test_after_an_outage_play_goes_on_by_itself_once_the_players_have_had_a_minute(event, room):
    event.begin(people=3)
    event.deal()
    event.fold_round()
    left_ms = event.wall.clock.left_ms
    room.restart(down_ms=600_000)
    assert event.deal().hold == "The room was down. Play goes on after a short break."
    event.wait(event.wall.clock.break_ms / 60_000)
    clock = event.wall.clock
    assert (clock.ticking, clock.outage, clock.left_ms) == (True, False, pytest.approx(left_ms, abs=1000))
    assert event.deal().hands == 2


def test_an_outage_does_not_end_the_directors_own_pause(event, room):
    event.begin(people=3)
    event.do(c.Pause())
    room.restart(down_ms=600_000)
    event.wait(5)
    assert event.wall.clock.paused


def table_of(event, name):
    return next(number for number, names in seated(event).items() if name in names)


def test_the_director_moves_a_player_once_the_hand_ends_and_somebody_else_evens_the_tables(event, room):
    event.begin(people=6, seats=4)
    event.deal()
    _, big, _ = event.names()
    event.do(c.MovePlayer(entrant(big), Seat(2, event.table(2).free[0]), "Plays with a relative"))
    room.tick()
    assert table_of(event, big) == 1
    event.fold_round()
    event.deal()
    assert (table_of(event, big), event.view.entrants[entrant(big)].stack) == (2, 1010)
    event.use(2)
    event.fold_round()
    event.deal()
    assert (table_of(event, big), event.sizes, event.view.proposal) == (2, [3, 3], None)


def test_a_waiting_move_can_be_sent_to_another_seat_but_is_not_lost_to_a_second_player(event, room):
    event.begin(people=6, seats=5)
    event.deal()
    small, big, _ = event.names()
    first, second = (Seat(2, seat) for seat in event.table(2).free)
    event.do(c.MovePlayer(entrant(big), first, "Plays with a relative"))
    with pytest.raises(Refusal, match=f"{big} moves when their hand ends"):
        event.do(c.MovePlayer(entrant(small), second, "Asked"))
    event.do(c.MovePlayer(entrant(big), second, "Not beside them"))
    event.fold_round()
    event.deal()
    assert (event.view.entrants[entrant(big)].seat, table_of(event, small)) == (second, 1)


def test_hand_for_hand_nobody_is_moved_until_every_table_has_finished(event, room):
    event.begin(people=9, seats=5)
    event.do(c.HandForHand(on=True))
    short, full = sorted(seated(event), key=lambda number: len(seated(event)[number]))
    event.use(short)
    event.deal()
    event.all_in(*event.names()[:2])
    assert event.deal().hold.startswith("Hand for hand")
    assert (len(seated(event)[full]), event.wall.left) == (5, 9)
    event.use(full)
    event.fold_round()
    event.deal()
    assert [len(names) for names in seated(event).values()] == event.sizes == [4, 4]
    assert sum(chips for name, chips in event.chips().items() if "/stack/" in name) == 9000
    event.use(short)
    event.deal()
    assert len(event.names()) == 4


def test_removing_one_of_the_last_two_during_a_break_ends_the_event_and_pays(event, room):
    event.begin(people=2)
    event.do(c.CallBreak(10))
    event.deal()
    event.do(c.Disqualify(2, "Abuse"))
    event.deal()
    assert (event.wall.stage, event.results.results[0].prize_cents) == ("paid", 200_00)
