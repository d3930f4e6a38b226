"""Watchers share the public part of a view, and read without the table's lock."""

import asyncio
from concurrent.futures import Future
from copy import deepcopy

from floorcall.room.online import commands as c


def test_each_viewer_gets_only_their_own_cards_and_no_view_changes_afterwards(room):
    room.open()
    room.wait_for_table()
    views = {viewer: room.view(viewer) for viewer in ("ann", "bo", None, "stranger", "cy")}
    as_made = deepcopy(views)
    room.play_hand()
    assert views == as_made
    for viewer, view in views.items():
        faces = [any(card.face for card in player.cards) for player in view.hand.cards.players]
        assert {seat.name.lower() for seat in view.seats if seat and faces[seat.in_hand]} == {viewer} - {
            None,
            "stranger",
        }


def test_a_watcher_is_not_shown_a_move_until_it_is_durable(room, monkeypatch):
    room.open()
    room.wait_for_table()
    service, commit, held = room.service, room.service.store.commit, asyncio.Queue()
    monkeypatch.setattr(service.store, "commit", lambda each: held.put_nowait((each, told := Future())) or told)

    async def watch():
        with service.online.watch(room.table):
            before = (await service.online.view(room.table, "bo")).table.hand.token
            move = asyncio.create_task(service.online.run(room.table, "ann", c.Play(before, "call")))
            waiting, told = await held.get()
            view = asyncio.create_task(service.online.view(room.table, "bo"))
            assert not (await asyncio.wait([view], timeout=0.05))[0]
            told.set_result(commit(waiting).result())
            await move
            assert (await view).table.hand.token != before

    room.call(watch())
