import asyncio
import re
from pathlib import Path

import pytest
from fastapi import WebSocketDisconnect
from fastapi.testclient import TestClient

import floorcall.web
from floorcall.service import Service
from floorcall.service.throttle import TRIES
from floorcall.store import Store
from floorcall.web import HostNames, create_app
from tests.support.pages import words
from tests.support.staff import CHEAP_HASHER, PASSWORD, signed_in

WEB = Path(floorcall.web.__file__).parent


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with Store.open(tmp_path_factory.mktemp("room")) as store:
        yield Service(store, hasher=CHEAP_HASHER)


@pytest.fixture(scope="module")
def app(service):
    return create_app(service, host_names=HostNames(["Poker.Example.org", "*.tunnel.example", "pöker.example"]))


@pytest.mark.parametrize(
    ("host", "status"),
    [
        *((host, 200) for host in ("localhost:8000", "192.168.1.20:8000", "[fe80::1]:8000", "203.0.113.5", "den")),
        *((host, 200) for host in ("den.local", "DEN.home.arpa.", "room.test:80")),
        *((host, 200) for host in ("poker.example.org:8443", "a-b.tunnel.example", "xn--pker-5qa.example")),
        *((host, 421) for host in ("example.org", "poker.example.org.example.com", "notunnel.example")),
        *((host, 421) for host in ("127.0.0.1.example.com", "den.local.example.com")),
        *((host, 400) for host in ("", "den/x", "example.com@den", "den:port", "[den]", "[::::]", "<b>")),
    ],
)
def test_a_room_answers_to_addresses_local_names_and_the_public_names_that_it_is_given(app, host, status):
    assert TestClient(app).get("/", headers={"Host": host}).status_code == status


def test_a_refused_name_is_told_the_flag_and_reaches_nothing_but_the_health_check(app):
    client = TestClient(app, headers={"Host": "other.example.com"})
    response = client.get("/staff/sign-in")
    assert "start the room with --host-name other.example.com" in words(response)
    assert "set-cookie" not in response.headers
    assert client.post("/api/v1/tables").json()["code"] == "unknown-host"
    assert client.get("/healthz").status_code == 200
    with pytest.raises(WebSocketDisconnect), client.websocket_connect("/nudges"):
        pass


@pytest.mark.parametrize("name", ["https://poker.example.org", "poker.example.org:443", "*", "", "a..b"])
def test_a_host_name_is_only_a_name(name):
    with pytest.raises(ValueError, match="no scheme or port"):
        HostNames([name])


@pytest.mark.parametrize(
    ("scheme", "headers", "refused"),
    [
        ("http", {"Origin": "http://room.test"}, False),
        ("http", {"Origin": "https://room.test"}, False),
        ("https", {"Origin": "https://room.test", "Sec-Fetch-Site": "same-origin"}, False),
        ("https", {"Origin": "http://room.test"}, True),
        ("https", {"Sec-Fetch-Site": "same-site"}, True),
        ("http", {"Sec-Fetch-Site": "cross-site"}, True),
    ],
)
def test_a_write_must_come_from_the_rooms_own_pages(app, scheme, headers, refused):
    response = TestClient(app, f"{scheme}://room.test").post("/api/v1/tables", headers=headers)
    assert response.json()["code"] == ("other-site" if refused else "malformed")


def test_headers_that_need_tls_are_sent_only_over_it(app):
    plain, secure = (TestClient(app, f"{scheme}://room.test").get("/").headers for scheme in ("http", "https"))
    assert secure.keys() - plain.keys() == {"strict-transport-security", "cross-origin-opener-policy"}
    assert (plain["x-frame-options"], plain["cache-control"]) == ("DENY", "no-store")


def test_guesses_from_the_same_address_do_not_keep_staff_from_a_browser_that_they_have_used(service, app):
    tablet, stranger = (TestClient(app, follow_redirects=False) for _ in range(2))

    def sign_in(client, name, password=PASSWORD):
        return client.post("/staff/sign-in", data={"name": name, "password": password}).status_code

    for role in ("manager", "dealer"):
        asyncio.run(signed_in(service, role))
        assert sign_in(tablet, role) == 303
    tablet.post("/staff/sign-out")
    assert [sign_in(stranger, "manager", "a guess") for _ in range(TRIES + 1)] == [403] * TRIES + [429]
    assert sign_in(stranger, "manager") == 429
    assert tablet.get("/staff").status_code == 303
    assert sign_in(tablet, "manager") == 303


def test_nothing_turns_text_into_markup_but_the_rooms_own_escaped_fragments():
    raw = re.compile(r"\|\s*safe\b|autoescape false|Markup\(|(inner|outer)HTML\b|insertAdjacentHTML|document\.write")
    files = (path for path in WEB.rglob("*") if path.suffix in (".py", ".html", ".svg", ".js"))
    assert {path.name for path in files if raw.search(path.read_text())} <= {
        "links.py",  # a QR code, which holds none of its link's text
        "live-fragment.js",
        "take-name.js",
        "tournament-clock.js",
    }
