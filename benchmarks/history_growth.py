"""Show whether start-up, an action and the staff's home page cost more as a room's history grows.

A real server plays a few hundred hands. SQL then copies their rows, in every table and index, up to each size: half as
the earlier days of the very tables that will be played on, and half as tables that nobody uses now. The copies keep
their originals' hashes, so `floorcall verify` would reject them, but a server never reads those. One live table is
opened and closed for every 200 hands, since the home page lists live tables.
"""

import argparse
import asyncio
import gc
import shutil
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

import uvloop
from load_rig import Floor, room

from floorcall.room.durations import DAY_MS
from floorcall.room.live.commands import Close
from floorcall.room.staff import Role
from floorcall.rulebooks import TableSign
from floorcall.service import Service
from floorcall.store import Store
from floorcall.web.staff.access import STAFF_COOKIE

FILE = "floorcall.sqlite3"
HANDS_A_LIVE_TABLE, OPEN_LIVE_TABLES = 200, 10
PAGE_VIEWS = 50
SEED_ACTIONS = 50  # at each table: about three hands

# `copies` has a row for each copy of each stream: its name there, and how far its versions and times are shifted.
COPY = """
    PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -500000;
    INSERT INTO streams SELECT name_now, ordinal, version, hash, checkpoint, NULL
        FROM copies JOIN seed.streams ON name = original WHERE name_now <> original;
    UPDATE streams SET version = version + last.shift, checkpoint = checkpoint + last.shift
        FROM (SELECT name_now, max(shift) AS shift FROM copies GROUP BY name_now) AS last WHERE name = last.name_now;
    DELETE FROM events WHERE stream LIKE 'table/%'; DELETE FROM secrets WHERE stream LIKE 'table/%';
    DELETE FROM labels; DELETE FROM transfers;
    INSERT INTO events SELECT name_now, version + shift, kind, at_ms - age_ms, body, hash
        FROM copies CROSS JOIN seed.events ON stream = original;
    INSERT INTO secrets SELECT name_now, version + shift, secret
        FROM copies CROSS JOIN seed.secrets ON stream = original;
    INSERT INTO labels SELECT replace(label, original, name_now), at_ms - age_ms, name_now, version + shift
        FROM seed.labels JOIN copies ON stream = original;
    INSERT INTO transfers SELECT NULL, name_now, version + shift, at_ms - age_ms, unit, source, target, amount, memo
        FROM seed.transfers JOIN copies ON stream = original;
    INSERT INTO commands SELECT id || '-' || age_ms, at_ms - age_ms, answer
        FROM seed.commands CROSS JOIN (SELECT DISTINCT age_ms FROM copies WHERE age_ms > 0);
    PRAGMA journal_mode = WAL;
"""


async def play_seed(folder, options):
    with room(folder) as server:
        floor = Floor(server)
        await floor.open(options.tables)
        await floor.flat_out(SEED_ACTIONS * options.tables, options.tables)
    floor.leave()
    return [table.id for table in floor.tables]


def count_hands(database):
    return database.execute("SELECT count(*) FROM events WHERE kind = 'HandStarted'").fetchone()[0]


def grow(seed, folder, hands):
    """Returns the hands that are then stored."""
    shutil.copytree(seed, folder)
    with closing(sqlite3.connect(folder / FILE, isolation_level=None)) as database:
        times = max(1, -(-hands // count_hands(database)))
        own = (times + 1) // 2
        heads = database.execute("SELECT name, version FROM streams WHERE name LIKE 'table/%'").fetchall()
        copies = [(name, name, n * length, (own - 1 - n) * DAY_MS) for name, length in heads for n in range(own)]
        copies += [(name, f"{name}x{n}", 0, n * DAY_MS) for name, _ in heads for n in range(own, times)]
        database.execute("ATTACH ? AS seed", [str(seed / FILE)])
        database.execute("CREATE TEMP TABLE copies (original, name_now, shift, age_ms)")
        database.executemany("INSERT INTO copies VALUES (?, ?, ?, ?)", copies)
        database.executescript(COPY)
        return count_hands(database)


async def add_staff_and_live_tables(folder, closed):
    """Returns a manager's cookie."""
    with Store.open(folder) as store:
        service = Service(store)
        token = await service.staff.choose_password(await service.staff.add(None, "M", Role.MANAGER), "aces over kings")
        manager, sign = await service.staff.signed_in(token), TableSign(blinds=(1, 2))
        names = (f"Table {number}" for number in range(closed + OPEN_LIVE_TABLES))
        ids = await asyncio.gather(*(service.live.open(manager, name, sign, 6) for name in names))
        await asyncio.gather(*(service.live.run(id, manager, Close(deck_checked=True)) for id in ids[:closed]))
    return {"Cookie": f"{STAFF_COOKIE}={token}"}


async def measure(folder, ids, cookie, options):
    began = time.perf_counter()
    with room(folder) as server:
        figures = {"Start-up, s": time.perf_counter() - began, "Start-up, CPU s": server.cpu_s()}
        began = server.cpu_s()
        views = [timed(lambda: server.ask("GET", "/staff", headers=cookie)) for _ in range(PAGE_VIEWS)]
        figures["Staff's home page, median ms"] = 1000 * median(views)
        figures["Staff's home page, CPU ms"] = 1000 * (server.cpu_s() - began) / PAGE_VIEWS
        floor = Floor(server)
        await floor.join(ids, sit=False)
        figures["A lone action, median ms"] = (await floor.flat_out(len(ids), 1)).latency_ms(0.5)
        flat_out = await floor.flat_out(options.actions, len(ids))
        figures["An action flat out, CPU ms"] = flat_out.cpu_ms
        figures["Cores busy with other work"] = flat_out.others_cpu_s / flat_out.seconds
        figures["Peak memory, MB"] = server.peak_mb()
    floor.leave()
    return figures


def timed(call):
    began = time.perf_counter()
    call()
    return time.perf_counter() - began


async def run(options, scratch):
    ids = await play_seed(scratch / "seed", options)
    columns = []
    for hands in options.hands:
        folder = scratch / "room"
        stored = grow(scratch / "seed", folder, hands)
        cookie = await add_staff_and_live_tables(folder, hands // HANDS_A_LIVE_TABLE)
        size = {"Hands stored": stored, "Database, MB": (folder / FILE).stat().st_size / 1e6}
        columns.append(size | await measure(folder, ids, cookie, options))
        shutil.rmtree(folder)
    return columns


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--hands", type=int, nargs="+", default=[10_000, 100_000], help="the sizes to compare")
    parser.add_argument("--tables", type=int, default=100, help="in play")
    parser.add_argument("--actions", type=int, default=2000, help="flat out, at each size")
    options = parser.parse_args()
    gc.disable()  # a pause among the players would be counted against the server
    with tempfile.TemporaryDirectory() as scratch:
        columns = uvloop.run(run(options, Path(scratch)))
    for name in columns[0]:
        print(f"{name:32}" + "".join(f"{column[name]:14,.2f}".replace(".00", "   ") for column in columns))


if __name__ == "__main__":
    main()
