import json
import re

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.databases import direct_connection


def own_faces(visitor, table):
    cards = visitor.view(table)["hand"]["cards"]
    return {card["face"] for card in cards["players"][cards["viewer"]]["cards"]}


def faces_heard(socket):
    return set(re.findall(r"\b[2-9TJQKA][cdhs]\b", json.dumps(socket.heard)))


def test_a_view_comes_on_connecting_and_after_each_change(ann, bob, table):
    with ann.socket(table) as socket:
        assert socket.next("snapshot")["table"] == ann.view(table)
        bob.play(table, "call")
        snapshot = socket.next("snapshot")
    assert snapshot["table"] == ann.view(table)
    assert snapshot["remaining_ms"] == 60_000


def test_no_message_carries_another_players_cards_or_id(room, ann, bob, table):
    held = [own_faces(ann, table), own_faces(bob, table), set()]
    with ann.socket(table) as first, bob.socket(table) as second, room.visitor().socket(table) as watcher:
        sockets = first, second, watcher
        for socket in sockets:
            socket.next("snapshot")
        bob.play(table, "raise", amount=10)
        ann.play(table, "fold")
        for socket in sockets:
            while not socket.next("snapshot")["table"]["hand"]["cards"]["over"]:
                pass
    assert [faces_heard(socket) for socket in sockets] == held
    besides_proofs = [message | {"deal": None} for socket in sockets for message in socket.heard]
    assert not re.search("[0-9a-f]{32}", json.dumps(besides_proofs))


def test_a_move_meant_for_an_earlier_decision_is_refused(ann, bob, table):
    bob.play(table, "call")
    earlier = ann.view(table)["hand"]["token"]
    ann.play(table, "raise", amount=6)
    bob.play(table, "raise", amount=100)
    with ann.socket(table) as socket:
        answer = socket.ask("late", "play", token=earlier, move="call")
    assert (answer["id"], answer["refusal"]["code"]) == ("late", "stale")
    assert ann.view(table)["seats"][0]["stack"] == 194


def test_a_command_sent_again_after_a_restart_acts_once(room, ann, bob, table):
    token = bob.view(table)["hand"]["token"]
    for _ in range(2):
        with bob.socket(table) as socket:
            assert socket.ask("chips", "buy", amount=50)["refusal"] is None
            assert socket.ask("move", "play", token=token, move="call")["refusal"] is None
        room.stop()
        room.start()
    seat = bob.view(table)["seats"][1]
    assert (seat["top_up"], seat["stack"]) == (50, 198)


def test_a_message_that_cannot_be_read_is_answered_and_the_socket_lives_on(ann, table):
    with ann.socket(table) as socket:
        answer = socket.ask("odd", "juggle")
        assert (answer["id"], answer["refusal"]["code"]) == ("odd", "malformed")
        for message in ("{", b"\xff", '{"x":' + "[" * 10_000):
            socket.connection.send(message)
            assert socket.next("answer")["refusal"]["code"] == "malformed"
        assert socket.ask("fine", "sit-out")["refusal"] is None


def test_without_a_cookie_a_socket_can_only_watch(room, table):
    with room.visitor().socket(table) as socket:
        assert socket.next("snapshot")["table"]["your_seat"] is None
        assert socket.ask("a", "sit", name="Cleo", buy_in=200)["refusal"]["code"] == "no-cookie"


def test_another_site_cannot_open_the_socket(ann, table):
    with pytest.raises(InvalidStatus, match="403"), ann.socket(table, origin="http://elsewhere.test"):
        pass


def test_a_message_past_the_limit_closes_the_socket(ann, table):
    with ann.socket(table) as socket:
        socket.connection.send(" " * 20_000)
        with pytest.raises(ConnectionClosed, match="1009"):
            socket.next("answer")


def test_an_unknown_table_closes_the_socket_for_good(ann):
    with ann.socket("nosuchtable") as socket, pytest.raises(ConnectionClosed, match="4404"):
        socket.next("snapshot")


def test_a_damaged_table_closes_the_socket_as_the_rooms_fault(room, ann, table):
    with direct_connection(room.folder) as connection:
        connection.exec_driver_sql("UPDATE events SET body = x'00' WHERE kind = 'HandStarted'")
    room.stop()
    room.start()
    with ann.socket(table) as socket, pytest.raises(ConnectionClosed, match="1011"):
        socket.next("snapshot")


def test_messages_are_not_compressed(ann, table):
    with ann.socket(table, compression="deflate") as socket:
        assert "Sec-WebSocket-Extensions" not in socket.connection.response.headers
