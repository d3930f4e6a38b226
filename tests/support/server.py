"""A real room on loopback, on a clock that moves only when a test moves it."""

import asyncio
import json
import secrets
import threading
from contextlib import ExitStack, contextmanager

import httpx
from websockets.sync.client import connect

from floorcall.cards import entropy
from floorcall.service import Service, Timers
from floorcall.store import Store
from floorcall.web import Server, create_app, listen
from tests.support.databases import migrated
from tests.support.staff import CHEAP_HASHER

PATIENCE = 20  # seconds before a test gives up on the server
STEP_MS = 1000  # a longer jump would look to the timers as if the room had been down


class _Server(Server):
    """uvicorn looks only ten times a second whether to stop, which would add up over hundreds of rooms."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.stopping = asyncio.Event()

    async def main_loop(self):
        await self.stopping.wait()


class Room:
    def __init__(self, folder, *, seed=1, demo=False, house_rules=(), limits=None):
        self.folder, self.demo, self.house_rules = folder, demo, house_rules
        self.limits = limits
        self.now_ms = 1_800_000_000_000
        self.port = 0
        self.staff = {}  # by role, as tests ask for them
        self._source = entropy(seed)
        self._visitors = ExitStack()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self._visitors.close()
        self.stop()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        """With nothing kept from an earlier run but the folder and the port."""
        self.store = Store.open(migrated(self.folder))
        self.service = Service(
            self.store, lambda: self.now_ms, self._source, CHEAP_HASHER, house_rules=self.house_rules
        )
        listener = listen("127.0.0.1", self.port)
        self.port = listener.getsockname()[1]
        ready = threading.Event()

        def on_ready():
            self._loop = asyncio.get_running_loop()
            ready.set()

        self._server = _Server(create_app(self.service, demo=self.demo, limits=self.limits), on_ready)
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()
        assert ready.wait(PATIENCE), "The room did not start."

    def stop(self):
        self._loop.call_soon_threadsafe(self._server.stopping.set)
        self._thread.join(PATIENCE)
        assert not self._thread.is_alive(), "The room did not stop."
        self.store.close()

    def call(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(PATIENCE)

    @property
    def now(self):
        return self.now_ms

    @now.setter
    def now(self, now_ms):
        self.now_ms = now_ms

    def tick(self):
        self.call(Timers(self.service).tick())

    def skip_pause(self, table):
        """Move the clock on to the table's deadline, and let its timer fire."""

        async def skip():
            timers = Timers(self.service)
            deadline = self.now_ms + (await self.service.online.view(table, None)).remaining_ms
            await timers.tick()
            while self.now_ms < deadline:
                self.now_ms = min(deadline, self.now_ms + STEP_MS)
                await timers.tick()

        self.call(skip())

    def visitor(self):
        # Sharing one pool's connections across a restart would fail the first request after it.
        limits = httpx.Limits(max_keepalive_connections=0)
        http = httpx.Client(base_url=self.url, trust_env=False, verify=False, timeout=PATIENCE, limits=limits)
        return Visitor(self._visitors.enter_context(http))


class Visitor:
    """One browser's cookies, without the browser."""

    def __init__(self, http):
        self.http = http

    def open_table(self, seats=2, **sign):
        response = self.http.post("/api/v1/tables", json={"name": "Friday", "sign": sign, "seats": seats})
        assert response.status_code == 201, response.text
        return response.json()["table"]

    def view(self, table):
        return self.http.get(f"/api/v1/tables/{table}").raise_for_status().json()["table"]

    def send(self, table, do, id=None, **fields):
        order = {"id": id or secrets.token_hex(8), "command": {"do": do, **fields}}
        return self.http.post(f"/api/v1/tables/{table}/commands", json=order)

    def must(self, table, do, **fields):
        response = self.send(table, do, **fields)
        assert response.status_code == 200, response.text

    def play(self, table, move, **fields):
        self.must(table, "play", token=self.view(table)["hand"]["token"], move=move, **fields)

    @contextmanager
    def socket(self, table, **options):
        url = f"ws://127.0.0.1:{self.http.base_url.port}/api/v1/tables/{table}/socket"
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        with connect(url, additional_headers={"Cookie": cookies}, proxy=None, **options) as connection:
            yield Socket(connection)


class Socket:
    def __init__(self, connection):
        self.connection = connection
        self.heard = []

    def next(self, kind):
        while True:
            self.heard.append(json.loads(self.connection.recv(PATIENCE)))
            if self.heard[-1]["type"] == kind:
                return self.heard[-1]

    def ask(self, id, do, **fields):
        self.connection.send(json.dumps({"id": id, "command": {"do": do, **fields}}))
        return self.next("answer")


def least_move(cards):
    """What keeps a player in the hand most cheaply, as the fields of a `play` command."""
    options = cards["options"]
    move = next(move for move in ("check", "call", "bring-in", "discard", "run", "raise") if move in options["can"])
    if move == "discard":
        held = cards["players"][cards["viewer"]]["cards"]
        return {"move": move, "at": [card["at"] for card in held[: options["min_to"]]]}
    return {"move": move, "amount": options["min_to"] if move in ("run", "raise") else 0}


def step(room, table, players):
    """Have the player whose turn it is stay in, or else skip the table's pause. Returns the first player's view."""
    for player in players:
        hand = player.view(table)["hand"]
        if hand and hand["cards"]["options"]:
            player.must(table, "play", token=hand["token"], **least_move(hand["cards"]))
            break
    else:
        room.skip_pause(table)
    return players[0].view(table)
