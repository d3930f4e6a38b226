import pytest

from floorcall.room.online.seating import add_computer
from floorcall.rulebooks import Refusal
from floorcall.service.keeper import change_together


@pytest.fixture
def tables(room):
    ids = []
    for _ in range(2):
        room.open(stacks=())
        ids.append(room.table)
    return [(room.service.tables, id) for id in ids]


def seated(room, tables):
    views = [room.call(room.service.online.view(id, None)).table for _, id in tables]
    return [sum(map(bool, view.seats)) for view in views]


def seat_one_and_two(first, second):
    for table in (first, second, second):
        add_computer(table, None)


def test_both_change_and_the_decision_gets_them_in_the_order_given(room, tables):
    tables.sort(key=lambda part: part[1], reverse=True)
    room.call(change_together(tables, seat_one_and_two))
    room.restart()
    assert seated(room, tables) == [1, 2]


def test_a_refusal_at_one_leaves_the_other_as_it_was(room, tables):
    def decision(first, second):
        add_computer(first, None)
        add_computer(second, 99)

    with pytest.raises(Refusal, match="not free"):
        room.call(change_together(tables, decision))
    assert seated(room, tables) == [0, 0]
    assert room.balances() == {}


def test_a_repeated_id_changes_neither_again(room, tables):
    for _ in range(2):
        room.call(change_together(tables, seat_one_and_two, "once"))
    assert seated(room, tables) == [1, 2]
