"""Everything that a program or stored data may rely on, as lines of text.

`python -m tests.promises.interface` adds whatever is new to interface.txt. It never takes anything away.
"""

import inspect
import json
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_type_hints

import msgspec
import typer
from msgspec import inspect as shapes
from prometheus_client import REGISTRY

import floorcall
import floorcall.odds
from floorcall.cli.app import app
from floorcall.engine import View
from floorcall.room.online.chat import ChatLine
from floorcall.room.roster import Account, Link
from floorcall.rulebooks import combinations, rulebook_ids
from floorcall.rulebooks.schema import conditions, setting_types
from floorcall.service import Service, Snapshot
from floorcall.service.audit.exporting import Proof
from floorcall.service.staff_streams import SignIn
from floorcall.service.throttle import GUESSES
from floorcall.store import Store
from floorcall.web import Limits
from floorcall.web.problems import Problem
from floorcall.web.routes import ROUTES
from floorcall.web.wire import Done, NewTable, Opened, Order
from tests.support.command_line import floorcall as run

PROMISED = Path(__file__).with_name("interface.txt")
EXAMPLE = "online-freeroll"
_LINKS = ("/", "/healthz", "/t/{table_id}")  # the only addresses outside the API that are kept
_WITH_JSON = {
    "replay": ["{hand}"],
    "simulate": ["--tournament", EXAMPLE, "--entrants", 4, "--seed", 1],
    "verify": ["--data", "{room}"],
    "shuffles": ["--deck", 32, "--count", 500, "--seed", 1],
    "odds equity": ["AsKs", "QdQh", "--board", "2s7s9d3c4c"],
    "odds hands": ["--deck", 32],
    "odds jackpot": ["--on-flop"],
    "rules list": ["wa"],
    "rules show": ["nsw", "26.1"],
    "rules search": ["straddle"],
    "rules compare": ["raise_cap"],
    "rules ask": ["silent-chips"],
}
_HAND = """
variant = "NT"
antes = [0, 0]
blinds_or_straddles = [1, 2]
min_bet = 2
starting_stacks = [200, 200]
actions = ["d dh p1 AsAd", "d dh p2 KsKd", {}]
"""
_ENDINGS = ('"p2 f"', '"p2 cc"', '"p2 cbr 3"', '"p2 xx"')  # one of each status that has keys of its own


def promised():
    lines = (line.partition(": ") for line in PROMISED.read_text("utf-8").splitlines())
    return {(heading, item) for heading, _, items in lines for item in items.split("; ")}


def offered():
    with TemporaryDirectory() as name:
        folder = Path(name)
        with Store.open(folder / "room") as store:
            return {*_library(), *_commands(), *_json_output(folder), *_api(), *_rules(), *_stored(store)}


def _library():
    for module in (floorcall, floorcall.odds):
        for name in module.__all__:
            thing = getattr(module, name)
            yield f"python {module.__name__}", name
            if inspect.isfunction(thing):
                yield from _signature(name, thing)
            elif issubclass(thing, msgspec.Struct):
                yield from _shape("python", thing)
            elif issubclass(thing, Exception):
                refusal = thing("", "")
                yield from ((f"python {name}", each) for each in vars(refusal))
                yield f"python {name}", f"is a ValueError: {isinstance(refusal, ValueError)}"
    for name, member in vars(floorcall.Hand).items():
        if not name.startswith("_") or name in ("__init__", "__copy__"):
            yield "python Hand", name
            if inspect.isfunction(member) or isinstance(member, classmethod):
                yield from _signature(f"Hand.{name}", getattr(floorcall.Hand, name))
    yield from _shape("python", View, written=False)


def _signature(name, function):
    parameters = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    yield f"python {name}()", _needs(each.name for each in parameters if each.default is each.empty)
    for place, each in enumerate(parameters):
        where = "by name" if each.kind is each.KEYWORD_ONLY else f"at {place}"
        yield f"python {name}()", f"{each.name} {where}" + f" = {each.default!r}" * (each.default is not each.empty)


def _commands(command=None, name="floorcall"):
    command = command or typer.main.get_command(app)
    heading = f"command {name}"
    yield heading, _needs(each.opts[0] for each in command.params if each.required and each.opts[0].startswith("-"))
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    yield heading, f"needs {sum(each.required for each in arguments)} arguments"
    for each in command.params:
        for flag in [f"argument {arguments.index(each) + 1}"] if each in arguments else each.opts:
            yield heading, f"{flag} = {each.default}"
            kind = shapes.type_info(get_type_hints(command.callback)[each.name])
            yield from ((heading, f"{flag} {spelt}") for spelt in _spell(kind) if spelt != "none")
    for word, inner in getattr(command, "commands", {}).items():
        yield from _commands(inner, f"{name} {word}")


def _json_output(folder):
    hand = folder / "hands.phhs"
    hand.write_text("".join(f"[{number}]{_HAND.format(ending)}" for number, ending in enumerate(_ENDINGS, 1)))
    takes_json = {heading for heading, item in _commands() if item == "--json = False"}
    assert takes_json == {f"command floorcall {name}" for name in _WITH_JSON}
    for name, arguments in _WITH_JSON.items():
        filled = (str(each).format(hand=hand, room=folder / "room") for each in arguments)
        printed = run(*name.split(), *filled, "--json").stdout
        for text in printed.splitlines() if name == "replay" else [printed]:
            yield from ((f"json floorcall {name}", key) for key in _keys(json.loads(text)))


def _keys(value, path=""):
    for each in value if isinstance(value, list) else ():
        yield from _keys(each, path)
    for key, each in value.items() if isinstance(value, dict) else ():
        yield path + key
        yield from _keys(each, f"{path}{key}.")


def _api():
    for route in ROUTES:
        if route.path.startswith("/api/") or route.path in _LINKS:
            yield from ((f"route {route.path}", method) for method in getattr(route, "methods", ["SOCKET"]))
    yield from _shape("api takes", tuple[NewTable, Order])
    yield from _shape("api gives", tuple[Opened, Done, Snapshot, ChatLine, Problem], written=False)
    yield from (("limits", name.replace("_", "-")) for name in Limits.__struct_fields__)
    yield from (("metrics", each.name) for each in REGISTRY.collect() if each.name.startswith("floorcall_"))


def _rules():
    for book in rulebook_ids():
        yield from ((f"rulebook {book}", game) for game, _, _ in combinations(book))
    yield from (("house rules when", name) for name in conditions())
    for name, kind in setting_types().items():
        for spelt in _spell(shapes.type_info(kind)) if kind else ["a clause"]:
            yield f"house rules {name}", spelt


def _stored(store):
    """Tournament conditions are stored as they are written, so this covers their files too."""
    events = [kind.decoder.type for kind in (*Service(store).keepers.kinds.values(), GUESSES)]
    yield from _shape("stored", tuple[(*events, Account, Link, SignIn, Proof)])


def _shape(section, kind, written=True):
    """Each struct within the type. One that others have `written` may gain no field that they would have to give."""
    seen, waiting = set(), [shapes.type_info(kind)]
    while waiting:
        shape = waiting.pop()
        if not isinstance(shape, shapes.StructType):
            waiting += _parts(shape)
        elif shape.cls not in seen:
            seen.add(shape.cls)
            heading = f"{section} {_name(shape, section)}"
            if written:
                yield heading, _needs(field.encode_name for field in shape.fields if field.required)
            for place, field in enumerate(shape.fields):
                waiting.append(field.type)
                name = field.encode_name + f" at {place}" * shape.array_like
                yield from ((heading, f"{name} {spelt}") for spelt in _spell(field.type))
                if field.default is not msgspec.NODEFAULT:
                    yield heading, f"{name} = {msgspec.json.encode(field.default).decode()}"


def _name(shape, section):
    """A stored kind is told from its namesakes by its package, since many streams have an `Opened`."""
    name = shape.tag or shape.cls.__name__.removeprefix("_")
    return f"{shape.cls.__module__.split('.')[-2]} {name}" if section == "stored" else name


def _parts(shape):
    many = (*getattr(shape, "types", ()), *getattr(shape, "item_types", ()))
    return [*many, *(getattr(shape, name) for name in ("item_type", "value_type", "type") if hasattr(shape, name))]


def _spell(shape):
    """Each alternative by itself, so that one more is no change to the others."""
    if isinstance(shape, shapes.StructType):
        return [shape.tag or "object"]
    if isinstance(shape, shapes.CustomType):
        return [shape.cls.__name__]
    if isinstance(shape, shapes.LiteralType | shapes.EnumType):
        values = shape.values if isinstance(shape, shapes.LiteralType) else [each.value for each in shape.cls]
        return [json.dumps(value) for value in values]
    if not (inner := [spelt for part in _parts(shape) for spelt in _spell(part)]):
        return [type(shape).__name__.removesuffix("Type").lower()]
    if isinstance(shape, shapes.UnionType | shapes.Metadata):
        return inner
    return [f"{{{each}}}" if isinstance(shape, shapes.DictType) else f"[{each}]" for each in inner]


def _needs(names):
    return f"needs {' '.join(sorted(names)) or 'nothing'}"


if __name__ == "__main__":
    by_heading = defaultdict(list)
    for heading, item in sorted(offered() | promised()):
        by_heading[heading].append(item)
    PROMISED.write_text("".join(f"{heading}: {'; '.join(items)}\n" for heading, items in by_heading.items()), "utf-8")
