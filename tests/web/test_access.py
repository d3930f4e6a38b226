"""Every route and every socket command, tried with every role and with none against `tests.support.who_may`."""

import csv
import io
import json
import logging
import re
import zipfile
from collections import defaultdict
from contextlib import contextmanager
from typing import get_args

import pytest
from fastapi.routing import iter_route_contexts
from msgspec import inspect
from msgspec.structs import asdict
from websockets import ConnectionClosed
from websockets.sync.client import connect

from floorcall.room.live import LiveCommand
from floorcall.room.online.commands import Command
from floorcall.rulebooks import Sign
from floorcall.service.audit.export_file import read_export
from floorcall.web import Limits, create_app
from floorcall.web.staff.access import NOT_ALLOWED, NOT_SIGNED_IN
from tests.support.furnished_room import HOSTILE, PHONE, Furnished
from tests.support.server import Room, Socket
from tests.support.staff import signed_in
from tests.support.who_may import CONSOLE_COMMANDS, STAFF, TABLE_COMMANDS, WHO, filled, routes

ROLES = [None, *sorted(STAFF)]
CARDS = re.compile(r"(?<![\w-])(?:[2-9TJQKA][cdhs])+(?![\w-])")
HASH = re.compile(r"[A-Za-z0-9+/]{43}=")  # in base64, where "+7d/" turns up by chance
WHOLE_DECK = re.compile(r'("\w\w"(, )?){52}')  # from which a console's dealer picks


@pytest.fixture(scope="module")
def furnished(tmp_path_factory):
    """For tests that only look."""
    with Room(tmp_path_factory.mktemp("furnished")) as room:
        yield Furnished(room)


@pytest.fixture(scope="module")
def in_use(tmp_path_factory):
    with Room(tmp_path_factory.mktemp("in-use"), limits=Limits(tables_an_hour=1000)) as room:
        yield Furnished(room)


def shape(path):
    return re.sub(r"\{.*?\}", "{}", path.partition("?")[0])


def verdict(response):
    if response.headers.get("location", "").startswith("/staff/sign-in?next="):
        return "sign in"
    return "not allowed" if response.status_code == 403 and "is signed in as" in response.text else "let in"


def expected(role, allowed):
    return "let in" if role in allowed else "not allowed" if role else "sign in"


def text_of(response):
    """With whatever is packed in it unpacked."""
    if response.url.path.endswith("/record.csv") and "\nProof," in response.text:
        proof = read_export(response.content)[0].proof
        unpacked = b" ".join([proof.seal, *(batch.body for batch in proof.batches)]).decode()
        return re.sub(r"(?m)^Proof,.*", "", response.text) + unpacked
    if not response.content.startswith(b"PK"):
        return response.text
    with zipfile.ZipFile(io.BytesIO(response.content)) as workbook:
        return " ".join(workbook.read(name).decode() for name in workbook.namelist() if name.startswith("xl/"))


def cards_in(text):
    return {run[at : at + 2] for run in CARDS.findall(HASH.sub("", text)) for at in range(0, len(run), 2)}


def names_stay_text(response):
    kind, text = response.headers.get("content-type", ""), text_of(response)
    if "csv" in kind:
        return not any(cell.startswith("=") for row in csv.reader(io.StringIO(response.text)) for cell in row)
    if "spreadsheet" in kind:
        return "<zz" not in text and "<f>&lt;zz" not in text
    return not re.search(r"html|svg", kind) or not re.search(r"<zz|zz(>|&gt;)(\"|&#34;')", text)


@contextmanager
def socket_at(visitor, path):
    cookies = "; ".join(f"{name}={value}" for name, value in visitor.http.cookies.items())
    url = f"ws://127.0.0.1:{visitor.http.base_url.port}{path}"
    with connect(url, additional_headers={"Cookie": cookies}, proxy=None) as connection:
        yield Socket(connection)


def least(kind):
    """The plainest JSON that can be read as this type, so that a new command needs no example."""
    match kind:
        case inspect.StructType():
            tag = {kind.tag_field: kind.tag} if kind.tag_field else {}
            return tag | {field.encode_name: least(field.type) for field in kind.fields if field.required}
        case inspect.UnionType():
            return least(kind.types[0])
        case inspect.LiteralType():
            return kind.values[0]
        case inspect.StrType():
            return "0" * 64 if kind.pattern else "x"
    plain = {inspect.IntType: 1, inspect.BoolType: True, inspect.VarTupleType: [], inspect.DictType: {}}
    return plain[type(kind)]


def examples(commands):
    return {each["do"]: each for each in (least(inspect.type_info(kind)) for kind in get_args(commands))}


def listed(table):
    return {do: who for who, commands in table.items() for do in commands.split()}


def test_every_route_and_command_has_its_line():
    app = create_app(None)
    while not hasattr(app, "routes"):
        app = app._app
    served = {
        (method, shape(route.path))
        for route in iter_route_contexts(app.routes)
        if route.path != "/static"
        for method in getattr(route, "methods", None) or ["SOCKET"]
    }
    assert served == {(method, shape(path)) for method in ("GET", "POST", "SOCKET") for path, _ in routes(method)}
    assert examples(Command).keys() == listed(TABLE_COMMANDS).keys()
    assert examples(LiveCommand).keys() == listed(CONSOLE_COMMANDS).keys()


@pytest.mark.parametrize("reader", [*ROLES, "player"])
@pytest.mark.slow
def test_each_page_opens_for_those_who_may_read_it_and_gives_nothing_away(furnished, reader, caplog):
    caplog.set_level(logging.DEBUG, "floorcall")
    role = None if reader == "player" else reader
    visitor = furnished.bob if reader == "player" else furnished.visitor(role)
    own = furnished.held.get(visitor, set())
    hidden, secrets = set().union(*furnished.held.values()) - own, furnished.secrets()
    events, faults, seen, named = furnished.room.store.count_events(""), defaultdict(list), set(), 0
    for pattern, allowed in routes("GET"):
        for path in filled(pattern, furnished.things):
            response = visitor.http.get(path)
            text, opens = text_of(response), role in allowed and "dead_link" not in pattern
            cards = set() if path.startswith(("/rules", "/ask", "/drill")) else cards_in(text)  # which have examples
            seen |= cards
            named += "&lt;zz&gt;" in text
            checks = {
                "access": verdict(response) == expected(role, allowed),
                f"status {response.status_code}": response.status_code < 400 or not opens,
                "hidden card": not cards & hidden,
                "secret": not any(secret in text for secret in secrets),
                "phone number": PHONE[-6:] not in text or (role and None not in allowed),
                "markup": names_stay_text(response),
                "policy": "default-src 'self'" in response.headers["content-security-policy"],
            }
            for fault in (fault for fault, sound in checks.items() if not sound):
                faults[fault].append(pattern if "event_page" not in pattern else path)
    assert not faults
    assert furnished.room.store.count_events("") == events, "A link from another site could do the same."
    assert own <= seen
    assert named > 20
    assert not cards_in(caplog.text)
    assert not [secret for secret in secrets if secret in caplog.text]


@pytest.mark.parametrize("role", ROLES)
def test_each_socket_opens_for_those_who_may_read_it_and_gives_nothing_away(furnished, role):
    hidden, secrets = set().union(*furnished.held.values()), furnished.secrets() | {PHONE}
    for pattern, allowed in routes("SOCKET"):
        with socket_at(furnished.visitor(role), pattern.format_map(furnished.things)) as socket:
            if role in allowed:
                text = json.dumps(socket.next("snapshot"))
                assert not cards_in(WHOLE_DECK.sub("", text)) & hidden, pattern
                assert not [secret for secret in secrets if secret in text], pattern
            else:
                with pytest.raises(ConnectionClosed) as closed:
                    socket.next("snapshot")
                assert closed.value.rcvd.code == (NOT_ALLOWED if role else NOT_SIGNED_IN), pattern


def test_no_staff_or_public_page_of_a_hand_in_play_opens(furnished):
    table, inspector = furnished.things["table"], furnished.visitor("inspector").http
    hidden, page = set().union(*furnished.held.values()), f"/staff/hands/online/{table}/2"
    for response in inspector.get(f"/t/{table}/hands/2"), inspector.get(page), inspector.post(page, data={"why": "x"}):
        assert "still being played" in response.text
        assert not cards_in(response.text) & hidden


@pytest.mark.parametrize("role", ROLES)
@pytest.mark.slow
def test_each_form_is_taken_only_from_those_who_may_send_it_and_never_from_another_site(in_use, role):
    store, visitor, faults = in_use.room.store, in_use.room.visitor(), defaultdict(list)
    if role:  # one of their own, since the last form signs them out
        visitor.http.cookies.update(in_use.call(signed_in(in_use.service, role)).cookies)
    typed = dict.fromkeys(("name", "why", "note", "account"), f"{HOSTILE}Typed")
    for pattern, allowed in routes("POST"):
        path, events = filled(pattern, in_use.things)[0], store.count_events("")
        forged = visitor.http.post(path, data=typed, headers={"Origin": "http://elsewhere.test"})
        unchanged = store.count_events("") == events
        response = visitor.http.post(path, data=typed)
        checks = {
            "forged": forged.status_code == 403 and "another site" in forged.text and unchanged,
            "access": verdict(response) == expected(role, allowed),
            "changed": role in allowed or store.count_events("") == events,
            "fault": response.status_code < 500,
            "markup": names_stay_text(response),
        }
        for fault in (fault for fault, sound in checks.items() if not sound):
            faults[fault].append(pattern)
    assert not faults


@pytest.mark.parametrize("role", ROLES)
def test_no_role_gives_a_command_at_an_online_table_without_a_seat(furnished, role):
    table, visitor, store = furnished.things["table"], furnished.visitor(role), furnished.room.store
    token, events = visitor.view(table)["hand"]["token"], store.count_events("")
    with visitor.socket(table) as socket:
        for do, command in examples(Command).items():
            if listed(TABLE_COMMANDS)[do] != "anyone":
                assert socket.ask(do, **command | ({"token": token} if "token" in command else {}))["refusal"], do
    assert store.count_events("") == events


def test_a_socket_with_no_cookie_gives_no_command(furnished):
    with furnished.room.visitor().socket(furnished.things["table"]) as socket:
        assert {socket.ask(do, **each)["refusal"]["code"] for do, each in examples(Command).items()} == {"no-cookie"}


def test_nobody_acts_for_another_seat_or_for_the_host(in_use):
    table, who, stranger = in_use.online_table(), listed(TABLE_COMMANDS), in_use.room.visitor()
    guest = next(each for each in (in_use.bob, in_use.cy) if not each.view(table)["hand"]["cards"]["options"])
    own, token = guest.view(table)["your_seat"], guest.view(table)["hand"]["token"]
    stranger.must(table, "ask-for-device", seat=0)  # request 1, which is the host's to answer

    def others():
        view = stranger.view(table)
        seats = [seat for number, seat in enumerate(view["seats"]) if number != own]
        return seats, view["hand"]["token"], cards_in(json.dumps(view)), view["paused"], view["approval"]

    before = others()
    with guest.socket(table) as socket:
        for do, command in sorted(examples(Command).items(), key=lambda each: each[0] == "leave"):
            aimed = command | {name: value for name, value in (("token", token), ("seat", 0)) if name in command}
            refusal = socket.ask(do, **aimed)["refusal"]
            assert (refusal is not None and refusal["code"] == "not-host") == (who[do] == "host"), do
            assert others() == before, do
            if who[do] == "seated":
                assert socket.ask(f"{do}-for", **aimed, seat=0)["refusal"]["code"] == "malformed", do


@pytest.mark.parametrize("role", sorted(STAFF))
def test_each_console_command_is_taken_only_from_those_who_may_give_it(in_use, role):
    table, who, refused = in_use.live_table(), listed(CONSOLE_COMMANDS), set()
    with socket_at(in_use.visitor(role), f"/staff/live/{table}/socket") as socket:
        for do, command in sorted(examples(LiveCommand).items(), key=lambda each: each[0] == "close"):
            token = in_use.call(in_use.service.live.view(table, in_use.manager)).table.token
            refusal = socket.ask(do, **command | ({"token": token} if "token" in command else {}))["refusal"]
            assert not refusal or refusal["code"] not in ("malformed", "fault", "stale"), do
            if refusal and refusal["code"] == "not-allowed":
                refused.add(do)
    assert refused == {do for do in who if role not in WHO[who[do]]}


def test_an_open_console_loses_its_powers_with_its_sign_in(in_use):
    table, visitor = in_use.live_table(), in_use.room.visitor()
    dealer = in_use.call(signed_in(in_use.service, "dealer", "Leaving"))
    visitor.http.cookies.update(dealer.cookies)
    with socket_at(visitor, f"/staff/live/{table}/socket") as socket:
        socket.next("snapshot")
        in_use.call(in_use.service.staff.set_disabled(None, dealer.member.id, True))
        assert socket.ask("late", "call-floor")["refusal"]["code"] == "not-signed-in"


def at_the_edges(fields):
    """With each field in turn far outside what is expected."""
    for name, value in fields.items():
        if name != "do" and type(value) in (int, str, list):
            numbers = (-1, 2**63, -(10**30))
            edges = {int: numbers, str: ("", "\0", "\u202e" * 300), list: [[number] for number in numbers]}
            yield from (fields | {name: edge} for edge in edges[type(value)])


@pytest.mark.slow
def test_no_value_in_a_command_or_a_sign_makes_a_fault(in_use):
    table, live = in_use.online_table(), in_use.live_table()
    with in_use.ann.socket(table) as host, socket_at(in_use.visitor("manager"), f"/staff/live/{live}/socket") as floor:
        for socket, commands in ((host, Command), (floor, LiveCommand)):
            for number, command in enumerate(
                each for plain in examples(commands).values() for each in at_the_edges(plain)
            ):
                refusal = socket.ask(f"edge-{number}", **command)["refusal"]
                assert not refusal or refusal["code"] not in ("fault", "unavailable"), command
    sign = json.loads(json.dumps(asdict(Sign(blinds=(1, 2))), default=lambda _: {}))
    new = {"name": "Friday", "seats": 6, "turn_seconds": 60, "bank_seconds": 0, "sign": sign}
    for body in (*at_the_edges(new), *(new | {"sign": each} for each in at_the_edges(sign))):
        assert in_use.ann.http.post("/api/v1/tables", json=body).status_code < 500, body


@pytest.mark.parametrize("edge", ["%00", "9" * 30])
@pytest.mark.slow
def test_no_value_in_an_address_makes_a_fault(furnished, edge):
    manager, faults = furnished.visitor("manager").http, []
    for pattern, _ in routes("GET"):
        for name in re.findall(r"\{(\w+)\}", pattern):
            if manager.get(path := filled(pattern, furnished.things | {name: edge})[0]).status_code >= 500:
                faults.append(path)
    assert not faults
