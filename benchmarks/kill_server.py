"""Kill a real server with SIGKILL in mid-play, again and again, and look for anything lost or changed.

Each table plays as fast as the server answers. After a restart, before any table plays on:

- every acknowledged command must be in the store;
- no table may stand earlier than it was last seen;
- every player must hold the cards last seen, and the board must begin as it did;
- the command that was in flight is sent again under its id, and must be taken.

At the end every stored move must be one that was acknowledged, and no hand may have been voided.
"""

import argparse
import asyncio
import multiprocessing
import os
import random
import re
import secrets
import sys
import tempfile
from collections import Counter
from contextlib import contextmanager, suppress
from hashlib import sha256

import httpx

from floorcall.engine import Act
from floorcall.room.ledger import PLAY_CHIPS
from floorcall.room.online.events import Stepped
from floorcall.service.online_streams import unpack
from floorcall.store import Store

PLAYERS, BUY_IN = 3, 200


class Table:
    def __init__(self, http, figures):
        self.http, self.figures, self.path = http, figures, None
        self.cookies = [secrets.token_urlsafe(32) for _ in range(PLAYERS)]
        self.seen = {}  # by player: the last hand that they saw
        self.in_flight = None
        self.acknowledged = []  # the store's ids for them, since the last restart

    async def ask(self, player, method, path, body=None):
        headers = {"Cookie": f"floorcall_player={self.cookies[player]}"}
        return (await self.http.request(method, path, json=body, headers=headers)).raise_for_status().json()

    async def open(self):
        new = {"name": "Kill", "sign": {"blinds": [1, 2]}, "seats": PLAYERS, "turn_seconds": 120}
        self.path = "/api/v1/tables/" + (await self.ask(0, "POST", "/api/v1/tables", new))["table"]
        for player in range(PLAYERS):
            await self.send(player, {"do": "sit", "name": f"Player {player}", "buy_in": BUY_IN})

    async def send(self, player, command, id=None):
        self.in_flight = player, command, (id := id or secrets.token_hex(8))
        await self.ask(player, "POST", f"{self.path}/commands", {"id": id, "command": command})
        self.in_flight = None
        self.acknowledged.append(self.stored_id(player, id))
        self.figures["moves acknowledged"] += command["do"] == "play"

    def stored_id(self, player, id):
        return f"{sha256(self.cookies[player].encode()).hexdigest()[:32]}/{id}"

    async def look(self, player):
        table = (await self.ask(player, "GET", self.path))["table"]
        self.seen[player] = table["hand"]
        return table

    async def play(self):
        player = 0
        with suppress(httpx.TransportError):
            while True:
                table = await self.look(player)
                hand = table["hand"]
                if hand and (options := hand["cards"]["options"]):
                    move = "check" if "check" in options["can"] else "call"
                    await self.send(player, {"do": "play", "token": hand["token"], "move": move})
                elif not hand or hand["cards"]["turn"] is None:
                    await asyncio.sleep(0.3)
                player = (player + 1) % PLAYERS

    async def check(self, store):
        figures = self.figures
        figures["LOST: acknowledged commands"] += sum(store.answer(id) is None for id in self.acknowledged)
        self.acknowledged, resumed = [], False
        for player, before in list(self.seen.items()):
            after = (await self.look(player))["hand"]
            if before and (not after or moment(after) < moment(before)):
                figures["LOST: tables that went back"] += 1
            elif before and after["number"] == before["number"]:
                figures["LOST: hands with other cards"] += cards(after)[: len(cards(before))] != cards(before)
                resumed |= not after["cards"]["over"]
        figures["hands resumed in mid-play"] += resumed
        if self.in_flight:
            player, _, id = self.in_flight
            figures[
                f"commands in flight, found {'stored' if store.answer(self.stored_id(player, id)) else 'not stored'}"
            ] += 1
            await self.send(*self.in_flight)


def moment(hand):
    return tuple(map(int, hand["token"].split(".")))


def cards(hand):
    view = hand["cards"]
    return [card["face"] for card in view["players"][view["viewer"]]["cards"]] + view["boards"][0]


def serve(location, output):
    from floorcall.cli.app import app

    os.dup2(output.fileno(), sys.stdout.fileno())
    app(["serve", "--port", "0", "--database" if "://" in location else "--data", location])


@contextmanager
def serving(location):
    """`floorcall serve`, forked from a process that has only imported it, which saves most of each start."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["httpx", "floorcall.cli.app", "floorcall.web"])
    printed, output = context.Pipe(duplex=False)
    server = context.Process(target=serve, args=(location, output))
    server.start()
    output.close()
    try:
        if not (link := re.search(r"http://127\.0\.0\.1:\d+", os.read(printed.fileno(), 4096).decode())):
            sys.exit("The server did not start.")
        yield server, link[0]
    finally:
        server.kill()
        server.join()
        printed.close()


def audit(store, figures, tables):
    streams = store.streams("table/")
    events = (unpack(stored) for stream in streams for stored in store.history(stream))
    figures["moves stored"] = sum(isinstance(each, Stepped) and isinstance(each.step, Act) for each in events)
    figures["LOST: moves stored but not acknowledged, or the reverse"] = abs(
        figures["moves stored"] - figures["moves acknowledged"]
    )
    figures["LOST: hands voided"] = len(list(store.of_kind("HandVoided")))
    figures["LOST: chips"] = abs(tables * PLAYERS * BUY_IN - sum(store.balances(PLAY_CHIPS, "table/").values()))
    figures["LOST: links in the hash chains"] = sum(len(store.broken_links(stream)) for stream in streams)


async def run(location, kills, count):
    figures = Counter()
    async with httpx.AsyncClient(trust_env=False, timeout=60) as http:
        tables = [Table(http, figures) for _ in range(count)]
        for life in range(kills + 1):
            with serving(location) as (server, http.base_url):
                # Closed before each kill, so that it is the next server that recovers the database.
                with Store.open(location) as store:
                    await asyncio.gather(*(table.check(store) if life else table.open() for table in tables))
                    if life == kills:
                        audit(store, figures, count)
                        break
                enough = figures["moves acknowledged"] + random.randint(1, 2 * count)
                playing = asyncio.gather(*(table.play() for table in tables))
                while figures["moves acknowledged"] < enough and not playing.done():  # noqa: ASYNC110
                    await asyncio.sleep(0.01)
                await asyncio.sleep(random.uniform(0, 0.05))
                server.kill()
                await playing
                figures["kills"] += 1
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--tables", type=int, default=6)
    parser.add_argument("--database", help="an empty PostgreSQL database, in place of SQLite in a temporary folder")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        figures = asyncio.run(run(options.database or folder, options.kills, options.tables))
    for name, figure in sorted(figures.items(), key=lambda each: (each[0].startswith("LOST"), each[0])):
        print(f"{figure:8,}  {name}")
    sys.exit(any(figure for name, figure in figures.items() if name.startswith("LOST")))


if __name__ == "__main__":
    main()
