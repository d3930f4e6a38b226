import asyncio

import pytest

from floorcall.cards import entropy
from floorcall.room.online import commands as c
from floorcall.rulebooks import Refusal, usual_sign
from floorcall.service import NoSuchTable, Service
from floorcall.store import StoreError
from tests.support.databases import direct_connection


@pytest.fixture
def token(room):
    """Of the first decision in a hand, which is ann's."""
    room.open()
    room.wait_for_table()
    return room.view().hand.token


def test_a_call_does_not_land_on_a_later_price(room, token):
    room.play("raise", 100)
    with pytest.raises(Refusal, match="moved on"):
        room.do("bo", c.Play(token, "call"))
    assert room.seat("bo").stack == 199


def test_a_token_does_not_carry_over_to_the_next_hand(room, token):
    room.finish_hand()
    room.wait_for_table()
    with pytest.raises(Refusal, match="moved on"):
        room.do(room.to_act(), c.Play(token, "fold"))


def test_a_token_outlasts_changes_that_leave_the_decision_alone(room, token):
    room.do("di", c.Sit("di", 200))
    room.do("ann", c.Play(token, "call"))
    assert room.to_act() == "bo"


@pytest.mark.parametrize(
    ("player", "move", "code"),
    [("bo", "fold", "out-of-turn"), ("di", "fold", "not-dealt-in"), ("ann", "check", "facing-bet")],
)
def test_an_illegal_move_is_refused_and_the_hand_goes_on(room, token, player, move, code):
    before = room.snapshot("ann")
    with pytest.raises(Refusal) as caught:
        room.do(player, c.Play(token, move))
    assert (caught.value.code, room.snapshot("ann")) == (code, before)


def test_of_two_copies_of_a_move_sent_together_one_is_taken(room, token):
    async def both():
        copies = [room.service.online.run(room.table, "ann", c.Play(token, "raise", 40)) for _ in range(2)]
        return await asyncio.gather(*copies, return_exceptions=True)

    first, second = room.call(both())
    assert (first, second.code, room.seat("ann").stack) == (None, "stale", 160)


@pytest.mark.parametrize("restart", [False, True])
def test_a_repeated_id_succeeds_and_does_nothing_more(room, token, restart):
    commands = {"move": c.Play(token, "raise", 40), "buy": c.Buy(25)}
    for command_id, command in commands.items():
        room.do("ann", command, command_id)
    before = room.stored(), room.snapshot("ann")
    if restart:
        room.restart()
    for command_id, command in commands.items():
        room.do("ann", command, command_id)
    assert (room.stored(), room.snapshot("ann")) == before


def test_two_players_may_use_the_same_id(room):
    room.open()
    room.do("ann", c.Buy(10), "1")
    room.do("bo", c.Buy(20), "1")
    assert (room.seat("ann").stack, room.seat("bo").stack) == (210, 220)


def test_opening_a_table_twice_with_one_id_opens_one(room):
    sign = usual_sign("standard", "holdem", "no-limit")
    first, second = (
        room.call(room.service.online.open_table("ann", "Kitchen", sign, 6, command_id="1")) for _ in range(2)
    )
    assert room.store.streams("table/") == [f"table/{first}"] == [f"table/{second}"]


def test_an_unknown_table_is_refused(room):
    with pytest.raises(NoSuchTable):
        room.call(room.service.online.view("nowhere", None))


def test_a_command_decided_on_an_old_copy_of_the_table_is_decided_again(room, token):
    other_process = Service(room.store, lambda: room.now, entropy(2))
    room.call(other_process.online.run(room.table, "di", c.Sit("di", 200)))
    room.do("ed", c.Sit("ed", 200))
    assert [seat.name for seat in room.view().seats if seat] == ["ann", "bo", "cy", "di", "ed"]


def test_a_failed_commit_changes_nothing_and_tells_nobody(room, token):
    room.play("fold")
    before = room.stored(), room.snapshot("bo"), room.balances()
    with direct_connection(room.folder) as database, room.service.online.watch(room.table) as changed:
        database.exec_driver_sql("ALTER TABLE transfers RENAME TO mislaid")
        with pytest.raises(StoreError):
            room.play("fold")
        database.exec_driver_sql("ALTER TABLE mislaid RENAME TO transfers")
        assert (room.stored(), room.snapshot("bo"), room.balances()) == before
        assert not changed.is_set()

        room.play("fold")
        assert changed.is_set()
    assert room.seat("cy").stack == 201
