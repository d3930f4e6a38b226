import pytest

from floorcall.room.live import commands as c
from floorcall.room.online import commands as online
from floorcall.room.online.closing import announce_closing, stay_open
from tests.support.live import refusal

MINUTE = 60_000


@pytest.mark.clause("nsw 27.9", "adelaide 81")
@pytest.mark.parametrize(("book", "minutes", "clause"), [("nsw", 20, "nsw 27.9"), ("adelaide", 15, "adelaide 81")])
def test_a_game_closes_only_once_its_notice_has_run(room, live, book, minutes, clause):
    live.open(book, stacks=(200,) * 3)
    assert refusal(live.do, c.Close()) == ("closing", clause)
    assert refusal(live.do, c.AnnounceClosing(minutes - 1), by="supervisor") == ("closing", clause)
    live.do(c.AnnounceClosing(minutes), by="supervisor")
    room.now += minutes * MINUTE - 1
    assert refusal(live.do, c.Close()) == ("closing", clause)
    room.now += 1
    assert refusal(live.start) == ("closing", clause)
    live.do(c.Close())
    assert (live.view().closed, live.ledger()) == (True, {"cage/guest": 0, "live": 0})


@pytest.mark.clause("adelaide 81")
def test_adelaide_may_call_the_last_three_hands_instead(live):
    live.open("adelaide").do(c.AnnounceClosing(None), by="supervisor")
    for left in (3, 2, 1):
        assert (live.view().closing.hands, refusal(live.do, c.Close())[0]) == (left, "closing")
        live.quick_hand()
    live.do(c.Close())
    assert refusal(live.open("nsw").do, c.AnnounceClosing(None), by="supervisor") == ("closing", "nsw 27.9")


@pytest.mark.clause("canberra 18.2")
def test_in_canberra_the_players_need_only_be_told(live):
    live.open("canberra")
    assert refusal(live.do, c.Close(deck_checked=True)) == ("closing", "canberra 18.2")
    live.do(c.AnnounceClosing(0), by="supervisor")
    live.do(c.Close(deck_checked=True))
    assert live.view().closed


def test_a_notice_can_be_withdrawn_by_a_supervisor(room, live):
    live.open().do(c.AnnounceClosing(20), by="supervisor")
    assert refusal(live.do, c.StayOpen())[0] == "not-allowed"
    live.do(c.StayOpen(), by="supervisor")
    room.now += 30 * MINUTE
    live.start()
    assert not live.view().closing.announced


def test_a_game_that_has_broken_needs_no_notice(live):
    live.open(stacks=(200, 200)).do(c.Unseat(1))
    live.do(c.Close())
    assert live.view().closed


def by_the_floor(room, live, decision, *arguments):
    member = live.member("supervisor")
    room.call(room.service.tables.change(room.table, lambda table: decision(table, member, *arguments)))


@pytest.mark.clause("adelaide 81")
def test_an_online_table_plays_its_last_hands_then_cashes_everybody_out(room, live):
    room.open("adelaide")
    assert refusal(by_the_floor, room, live, announce_closing, 0, room.now) == ("closing", "adelaide 81")
    by_the_floor(room, live, announce_closing, None, room.now)
    for _ in range(3):
        room.play_hand()
    room.wait_for_table()
    assert (room.view().closed, room.view().hands, room.balances()) == (True, 3, {})
    assert refusal(room.do, "di", online.Sit("di", 200))[0] == "final"


def test_an_idle_online_table_closes_on_time_unless_the_notice_is_withdrawn(room, live):
    room.open(stacks=(200,))
    by_the_floor(room, live, announce_closing, 1, room.now)
    by_the_floor(room, live, stay_open)
    room.wait(MINUTE)
    by_the_floor(room, live, announce_closing, 1, room.now)
    room.wait(MINUTE - 1)
    assert not room.view().closed
    room.wait(1)
    assert room.view().closed
