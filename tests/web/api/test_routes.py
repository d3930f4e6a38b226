import pytest

from floorcall.service import DEMO_TABLES
from floorcall.service.heartbeat import BEAT_MS
from floorcall.store import StoreError
from tests.support.server import Room, step


def test_the_room_is_open_to_a_stranger(ann):
    assert ann.http.get("/healthz").status_code == 200
    assert 'href="/host"' in ann.http.get("/").text


def test_a_player_is_a_lasting_cookie_that_scripts_and_other_sites_cannot_use(ann):
    cookie = ann.http.get("/").headers["set-cookie"]
    assert {"HttpOnly", "SameSite=Lax", "Max-Age=34560000"} <= set(cookie.split("; "))
    assert "Secure" not in cookie  # it would be dropped on a plain-HTTP network
    assert ann.http.get("/").headers["set-cookie"] == cookie


def test_the_records_do_not_hold_a_players_secret(room, ann, table):
    stored = b"".join(event.body for event in room.store.history(f"table/{table}"))
    assert b"Ann" in stored
    assert ann.http.cookies["floorcall_player"].encode() not in stored


@pytest.mark.parametrize("path", ["/", "/host", "/nowhere", "/api/v1/tables/none", "/static/js/dom.js"])
def test_every_answer_carries_the_content_security_policy(ann, path):
    headers = ann.http.get(path).headers
    assert headers["content-security-policy"].startswith("default-src 'self';")
    assert "unsafe" not in headers["content-security-policy"]
    assert headers["x-content-type-options"] == "nosniff"


def test_the_front_page_lists_only_a_browsers_own_tables(room, ann, bob, table):
    watcher = room.visitor()
    for visitor in (bob, watcher):
        visitor.http.get(f"/t/{table}")
        visitor.http.post(f"/t/{table}/remember")
    hosted = ann.http.post("/host").headers["location"]
    bob.must(table, "leave")
    assert hosted in ann.http.get("/").text
    assert table in bob.http.get("/").text
    assert hosted not in bob.http.get("/").text
    assert "/t/" not in watcher.http.get("/").text


def test_demo_tables_are_listed_only_in_a_demo_and_play_on_after_a_long_stop(tmp_path):
    with Room(tmp_path, demo=True) as room:
        visitor = room.visitor()
        assert all(f"/t/{table}" in visitor.http.get("/").text for table in DEMO_TABLES)
        room.stop()
        room.demo = False
        room.start()
        assert "/t/" not in visitor.http.get("/").text
        room.stop()
        room.demo, room.now_ms = True, room.now_ms + 86_400_000
        room.start()
        assert visitor.http.get("/api/v1/tables/demo-holdem").json()["remaining_ms"] < 5000
        assert step(room, "demo-holdem", [visitor])["hand"]["number"] == 1


def test_opening_a_table_twice_under_one_id_opens_one(ann):
    new = {"id": "once", "name": "Friday", "seats": 6, "sign": {"blinds": [1, 2]}}
    first, second = (ann.http.post("/api/v1/tables", json=new).json() for _ in range(2))
    assert first == second
    assert "Friday" in ann.http.get(first["link"]).text


@pytest.mark.parametrize(
    ("sign", "status", "code", "clause"),
    [
        ({"rulebook": "adelaide", "game": "omaha", "blinds": [1, 2]}, 409, "game", "adelaide 11"),
        ({"blinds": [1, 2], "recorded": True}, 409, "cash-only", None),
        ({"blinds": "1/2"}, 400, "malformed", None),
    ],
)
def test_a_sign_is_refused_with_its_code_and_clause(ann, sign, status, code, clause):
    response = ann.http.post("/api/v1/tables", json={"name": "Friday", "seats": 6, "sign": sign})
    assert (response.status_code, response.json()["code"], response.json()["clause"]) == (status, code, clause)


def test_a_refused_move_names_its_clause_and_changes_nothing(bob, table):
    before = bob.view(table)
    response = bob.send(table, "play", token=before["hand"]["token"], move="raise", amount=3)
    assert (response.status_code, response.json()["clause"]) == (409, "nsw 8.8.6")
    assert bob.view(table) == before


def test_only_the_host_removes_players(bob, table):
    response = bob.send(table, "remove", seat=0)
    assert (response.status_code, response.json()["code"]) == (403, "not-host")


@pytest.mark.parametrize(
    "body",
    [b"", b"{", b"[]", b'{"id": "\xff"}', b'{"id": "a b", "command": {"do": "leave"}}', b'{"id": "a", "command": {}}'],
)
def test_a_command_that_cannot_be_read_is_refused(ann, table, body):
    response = ann.http.post(f"/api/v1/tables/{table}/commands", content=body)
    assert (response.status_code, response.json()["code"]) == (400, "malformed")


@pytest.mark.parametrize("body", [b" " * 20_000, iter([b" " * 10_000] * 2)], ids=["whole", "chunked"])
def test_a_body_past_the_limit_is_refused(ann, body):
    response = ann.http.post("/api/v1/tables", content=body)
    assert (response.status_code, response.json()["code"]) == (413, "too-large")


@pytest.mark.parametrize("origin", ["http://elsewhere.test", "null", "http://127.0.0.1:1", "http://["])
def test_another_site_cannot_post_or_replace_the_cookie(bob, table, origin):
    order = {"id": "a", "command": {"do": "sit-out"}}
    response = bob.http.post(f"/api/v1/tables/{table}/commands", json=order, headers={"Origin": origin})
    assert (response.status_code, response.json()["code"]) == (403, "other-site")
    assert "set-cookie" not in response.headers
    assert not bob.view(table)["seats"][1]["away"]


@pytest.mark.parametrize("path", ["/t/nosuchtable", "/t/%00", "/nowhere", "/static/none.js"])
def test_a_wrong_link_gets_a_page_that_says_so(ann, path):
    response = ann.http.get(path)
    assert response.status_code == 404
    assert "Go to the front page" in response.text


def failing(error):
    def fail(*_):
        raise error

    return fail


def test_a_fault_gets_a_page_without_its_details(room, ann, monkeypatch):
    monkeypatch.setattr(room.store, "load", failing(RuntimeError("the ace of spades")))
    response = ann.http.get("/t/any")
    assert response.status_code == 500
    assert "Something went wrong" in response.text
    assert "spades" not in response.text
    assert "content-security-policy" in response.headers


def test_when_the_store_fails_nothing_is_done_and_the_player_is_told(room, bob, table, monkeypatch):
    before = bob.view(table)
    with monkeypatch.context() as broken:
        broken.setattr(room.store, "commit", failing(StoreError("The disk is full.")))
        response = bob.send(table, "play", token=before["hand"]["token"], move="call")
    assert response.status_code == 503
    assert "nothing was done" in response.json()["message"]
    assert bob.view(table) == before


def test_a_restart_loses_nothing_and_times_nobody_out(room, ann, bob, table):
    bob.play(table, "raise", amount=10)
    before = [player.http.get(f"/api/v1/tables/{table}").json() for player in (ann, bob)]
    room.stop()
    room.now_ms += 3_600_000
    room.start()
    after = [player.http.get(f"/api/v1/tables/{table}").json() for player in (ann, bob)]
    assert [snapshot["table"] for snapshot in after] == [snapshot["table"] for snapshot in before]
    assert 0 <= after[0]["remaining_ms"] - before[0]["remaining_ms"] <= BEAT_MS  # counted from the last heartbeat
    while not (view := step(room, table, [ann, bob]))["hand"]["cards"]["over"]:
        pass
    assert view["hand"]["cards"]["pot"] == 20
