"""Stored records that can no longer be read."""

import pytest
from sqlalchemy import text

from floorcall.service import Damaged, finished_hands
from tests.support.databases import direct_connection
from tests.support.live import Live


def damage(room, stream, statement="UPDATE events SET body = :junk"):
    with direct_connection(room.folder) as connection:
        connection.execute(text(f"{statement} WHERE stream = :stream"), {"junk": b"{", "stream": stream})
    room.restart()


def test_an_online_table_that_cannot_be_decoded_stops_no_other_and_is_logged_once(room, caplog):
    room.open()
    room.wait_for_table()
    broken = room.table
    room.open()
    damage(room, f"table/{broken}")
    room.wait(21_000)
    room.finish_hand()
    assert [each.id for each in room.call(room.service.online.running())] == [room.table]
    with pytest.raises(Damaged):
        room.call(room.service.online.view(broken, "ann"))
    assert [broken in record.getMessage() for record in caplog.records] == [True]


def test_a_live_table_that_cannot_be_decoded_is_left_out_of_the_lists(room, jackpot):
    jackpot.open()
    damage(room, f"live/{Live(room).open().id}")
    service, sound = room.service, jackpot.table.id
    assert [table.id for table in room.call(service.live.floor()).tables] == [sound]
    assert list(room.call(service.lists.desk()).floor.tables) == [sound]
    assert room.call(service.books.open_tables()) == ["Table 1"]
    jackpot.table.quick_hand()
    assert jackpot.total == 4001


def test_a_tournament_that_cannot_be_decoded_stops_no_table_and_no_other_event(room, director):
    director.announce(field=4)
    broken = director.id
    director.announce(field=4, dealing="online")
    sound = director.id
    director.announce(field=4)
    room.open()
    room.now += 60_000
    damage(room, f"tournament/{broken}")
    room.wait_for_table()
    assert room.view().hand.number == 1
    assert [each.id for each in room.call(director.tournaments.all())] == [director.id, sound]
    assert director.wall.clock.paused


@pytest.mark.parametrize("statement", ["DELETE FROM secrets", "UPDATE secrets SET secret = :junk"])
def test_a_hand_whose_deck_is_lost_is_voided_and_refunded(room, statement):
    room.open()
    room.wait_for_table()
    room.play("raise", 50)
    damage(room, f"table/{room.table}", statement)
    assert room.view("ann").hand is None
    room.wait_for_table()
    assert room.view("ann").notice.startswith("Hand 1 is void")
    assert [seat.stack for seat in room.view().seats if seat] == [200] * 3
    room.play_hand()
    assert [hand.number for hand, _ in finished_hands(room.store)] == [2]
