"""Two services on one database, each with a store of its own. No notice passes between them unless a test listens."""

import asyncio
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

from floorcall.cards import entropy
from floorcall.room.live import commands as at_console
from floorcall.room.online import commands as c
from floorcall.room.roster import NotSignedIn
from floorcall.room.staff import Role
from floorcall.rulebooks import read_house_rules, usual_sign
from floorcall.service import DEMO_TABLES, Service, Timers, finished_hands, set_demo
from floorcall.service.event_streams import POLL_MS
from floorcall.service.heartbeat import BEAT_MS
from floorcall.store import Store
from tests.support.databases import direct_connection
from tests.support.rooms import Room
from tests.support.staff import signed_in

HOUR_MS = 3_600_000


@pytest.fixture
def other(room):
    with Store.open(room.folder) as store:
        yield Service(store, lambda: room.now, entropy(2))


@pytest.fixture
def token(room):
    """Of the first decision in a hand, which is ann's."""
    room.open()
    room.wait_for_table()
    return room.view().hand.token


def test_a_view_shows_at_once_what_another_process_did(room, other, token):
    room.call(other.online.run(room.table, "ann", c.Play(token, "call")))
    assert room.to_act() == "bo"


def test_a_move_is_not_refused_on_an_old_copy_of_the_table(room, other, token):
    room.call(other.online.run(room.table, "ann", c.Play(token, "call")))
    room.do("bo", c.Play(room.call(other.online.view(room.table, "bo")).table.hand.token, "call"))
    assert room.to_act() == "cy"


def test_a_sign_out_and_a_disabled_account_hold_at_once_everywhere(room, other):
    dealer, manager = (room.call(signed_in(room.service, role)) for role in ("dealer", "supervisor"))
    assert room.call(room.service.staff.signed_in(dealer.token)).role == Role.DEALER
    room.call(other.staff.sign_out(dealer.token))
    room.call(other.staff.set_disabled(None, manager.member.id, True, "Left"))
    for each in (dealer, manager):
        with pytest.raises(NotSignedIn):
            room.call(room.service.staff.signed_in(each.token))


def test_the_poll_wakes_a_tables_watchers(room, other, token):
    with room.service.online.watch(room.table) as changed:
        room.wait(POLL_MS)
        assert not changed.is_set()
        room.call(other.online.run(room.table, "ann", c.Play(token, "call")))
        room.wait(2 * POLL_MS)
        assert changed.is_set()


def test_a_watcher_is_woken_when_somebody_else_finds_the_change_before_the_poll(room, other, token):
    room.view()
    with room.service.online.watch(room.table) as changed:
        room.call(other.online.run(room.table, "ann", c.Play(token, "call")))
        room.do("di", c.Sit("di", 200), "taken")
        assert changed.is_set()


def test_the_poll_brings_a_floor_call_from_another_process(room, other, live):
    live.open()
    with room.service.keepers.watch("live") as changed:
        room.wait(2 * POLL_MS)
        changed.clear()
        room.wait(2 * POLL_MS)
        assert not changed.is_set()
        room.call(other.live.run(live.id, live.member("dealer"), at_console.CallFloor("A string bet")))
        room.wait(2 * POLL_MS)
        assert changed.is_set()
    assert room.call(room.service.live.floor()).tables[0].call.reason == "A string bet"


def test_a_deadline_that_both_find_fires_once(room, other, token):
    async def both():
        await asyncio.gather(Timers(room.service).tick(), Timers(other).tick())

    for _ in range(20):
        room.now += 1000
        room.call(both())
    assert (room.to_act(), room.snapshot().remaining_ms) == ("bo", 20_000)


def test_a_process_does_not_undo_the_extension_that_another_made_after_an_outage(room, other, token):
    room.now += HOUR_MS
    room.call(Timers(other).tick())
    room.do("di", c.Sit("di", 200))
    room.tick()
    assert room.to_act() == "ann"
    assert 20_000 <= room.snapshot().remaining_ms < 20_000 + BEAT_MS  # the gap counts from the last beat


def test_two_that_start_together_open_the_demo_tables_once(room, other):
    async def both():
        await asyncio.gather(set_demo(room.service, True), set_demo(other, True))

    room.call(both())
    assert len(room.store.streams("table/")) == len(DEMO_TABLES)


def test_notices_wake_watchers_without_the_poll_even_after_the_connections_are_cut(postgres_room):
    room = Room(postgres_room)
    room.open()

    async def told(other, name, changed):
        """Notices are lost until the listener has connected, so this goes on sending them."""
        changed.clear()
        until = time.monotonic() + 20
        while not changed.is_set() and time.monotonic() < until:
            await other.online.run(room.table, name, c.SitIn())
            await asyncio.sleep(0.05)
        return changed.is_set()

    async def watch(other):
        with room.service.keepers.listening(), room.service.keepers.watch("table") as changed:
            assert await told(other, "ann", changed)
            with direct_connection(postgres_room) as connection:
                connection.exec_driver_sql(
                    "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
                    " WHERE datname = current_database() AND application_name = 'floorcall'"
                )
            await asyncio.sleep(0.05)  # for notices already on their way
            assert await told(other, "bo", changed)

    with Store.open(postgres_room) as store:
        room.call(watch(Service(store, lambda: room.now)))
    room.close()


def test_a_room_in_mid_hand_moves_from_sqlite_to_postgresql_and_plays_on(tmp_path, postgres_url):
    room = Room(tmp_path / "room")
    room.open()
    room.play_hand()
    room.wait_for_table()
    room.do(player := room.to_act(), raised := c.Play(room.view().hand.token, "raise", 10), "raise")
    before = [room.snapshot(name) for name in ("ann", "bo", "cy")]
    room.store.back_up(tmp_path / "room.backup")
    with Store.open(postgres_url) as store:
        store.restore(tmp_path / "room.backup")

    room.folder = postgres_url
    room.restart(down_ms=HOUR_MS)
    room.do(player, raised, "raise")
    assert [room.snapshot(name) for name in ("ann", "bo", "cy")] == before
    room.finish_hand()
    room.play_hand()
    assert [hand.number for hand, _ in finished_hands(room.store)] == [1, 2, 3]
    assert sum(seat.stack for seat in room.view().seats if seat) == -room.balances()["house/bank"] == 600
    assert room.store.broken_links(f"table/{room.table}") == []
    room.close()


def propose_house_rules(folder, file):
    room, book = Room(folder), read_house_rules(file)
    room.service.rulebooks.on_offer[book.short_id] = book
    room.call(room.service.rulebooks.keep(book))
    room.open(stacks=(200, 200))
    room.do("ann", c.ChangeGame((usual_sign(book.id, "holdem", "no-limit"),)))
    room.close()
    return room.table, book.id


@pytest.mark.slow
def test_house_rules_that_another_process_has_only_proposed_so_far_are_recalled(room, tmp_path):
    (file := tmp_path / "late.toml").write_text('extends = "nsw"\nname = "Late"\n[rules]\nraise_cap = 4\n')
    with ProcessPoolExecutor(1, get_context("spawn")) as elsewhere:  # a process keeps every edition that it has read
        room.table, edition = elsewhere.submit(propose_house_rules, room.folder, file).result()
    room.do("bo", c.Agree(room.view().proposal.number))
    room.wait_for_table()
    assert room.view().sign.rulebook == edition
