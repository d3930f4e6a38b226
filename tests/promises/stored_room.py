"""A small room as a release stored it, and what that release said was in it.

`python -m tests.promises.stored_room` stores one for this version, under rooms/. Once released, none is ever changed.
"""

import csv
import gzip
import io
import json
import tomllib
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from floorcall.rulebooks import find_rulebook
from tests.support.command_line import floorcall
from tests.support.databases import DATABASE
from tests.support.director import Director
from tests.support.jackpots import Jackpot, royal
from tests.support.live import Live
from tests.support.online_events import OnlineEvent
from tests.support.server import Room, step
from tests.support.show_room import ShowRoom

ROOMS = Path(__file__).with_name("rooms")
_PACKED = f"{DATABASE}.gz"
_HOUSE_RULES = Path(__file__).parents[2] / "examples/house-rules/riverside.toml"


def unpacked(release, folder):
    """The folder, with that release's database in it."""
    folder.mkdir(exist_ok=True)
    (folder / DATABASE).write_bytes(gzip.decompress((release / _PACKED).read_bytes()))
    return folder


def as_found(room, keys):
    """Through commands and the API where they reach, since those stay as they are."""
    place = "--database" if isinstance(room.folder, str) else "--data", room.folder

    def rows(*arguments):
        return list(csv.reader(io.StringIO(floorcall("report", *arguments, "--format", "csv", *place).stdout)))

    verdict = json.loads(floorcall("verify", "--json", *place).stdout)
    return {
        "verdict": {key: verdict[key] for key in ("ok", "faults", "nights", "hands", "transfers")},
        "hands": msgspec.to_builtins(tomllib.loads(floorcall("export", *place).stdout)),
        "closed night": rows(1),
        "journal": rows(2, "--journal"),
        "views": [_snapshot(player, keys["table"]) for player in _players(room, keys)],
        "other tables": [_snapshot(room.visitor(), table) for table in keys["other tables"]],
        "live hand": _live_hand(room, keys),
        "jackpot": _jackpot(room, keys).total,
        "seats": {str(table.number): sorted(table.players.items()) for table in _director(room, keys).view.tables},
    }


def played_on(room, keys):
    """Finish the hand in play and the tournament, and win the jackpot."""
    players = _players(room, keys)
    while not (cards := step(room, keys["table"], players)["hand"]["cards"])["over"]:
        pass
    director = _director(room, keys)
    director.play_down_to(1)
    jackpot = _jackpot(room, keys)
    royal(jackpot.table)
    jackpot.settle()
    results = room.visitor().http.get(f"/tournaments/{director.id}/results.csv").text
    return {"hand": cards, "results": list(csv.reader(io.StringIO(results))), "jackpot paid": jackpot.paid}


def _snapshot(visitor, table):
    return visitor.http.get(f"/api/v1/tables/{table}").raise_for_status().json()["table"]


def _players(room, keys):
    players = [room.visitor() for _ in keys["cookies"]]
    for player, secret in zip(players, keys["cookies"], strict=True):
        player.http.headers["Cookie"] = f"floorcall_player={secret}"
    return players


def _live_hand(room, keys):
    table = Live(room)
    table.id = keys["live table"]
    hand = table.hand
    return {"names": hand.names, "turn": hand.turn.player, "to call": hand.turn.call, "stacks": table.stacks()}


def _director(room, keys):
    director = Director(room)
    director.id = keys["event"]
    return director


def _jackpot(room, keys):
    jackpot = Jackpot(Live(room))
    jackpot.id, jackpot.table.id = keys["jackpot"], keys["jackpot table"]
    return jackpot


def _furnish(room):
    shown = ShowRoom(room)
    jackpot = Jackpot(Live(room)).open()
    for _ in range(3):
        jackpot.table.quick_hand()
    online = OnlineEvent(room)
    online.begin(people=2, computers=1)
    house_rules = shown.visitor.open_table(rulebook="riverside", blinds=[1, 2])
    return {
        "now_ms": room.now_ms,
        "cookies": [friend.http.cookies["floorcall_player"] for friend in shown.friends],
        "table": shown.things["table"],
        "other tables": [room.table, house_rules],
        "live table": shown.things["live"],
        "event": shown.things["event"],
        "jackpot": jackpot.id,
        "jackpot table": jackpot.table.id,
    }


def reopened(location, keys):
    """A week later, with no file of house rules, and with other shuffles to come."""
    room = Room(location, seed=2)
    room.now_ms = keys["now_ms"] + 7 * 24 * 3600 * 1000
    return room


def _store(target, folder):
    with Room(folder, house_rules=[find_rulebook(str(_HOUSE_RULES))]) as room:
        keys = _furnish(room)
    target.mkdir(parents=True)
    (target / _PACKED).write_bytes(gzip.compress((folder / DATABASE).read_bytes()))
    for command in ("backup", target / "room.backup"), ("record", target / "record.csv", "--to", "2028-01-01"):
        assert floorcall(*command, "--data", folder).exit_code == 0
    with reopened(folder, keys) as room:
        known = {"keys": keys, "as found": as_found(room, keys), "played on": played_on(room, keys)}
    (target / "contents.json").write_text(json.dumps(known) + "\n", "utf-8")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        _store(ROOMS / version("floorcall"), Path(scratch, "room"))
