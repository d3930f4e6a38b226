"""Real `floorcall serve` processes on one PostgreSQL, in real time."""

import re
import signal
import subprocess
import time
from contextlib import ExitStack, contextmanager

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from floorcall.room.ledger import PLAY_CHIPS
from floorcall.service import finished_hands
from floorcall.store import Store
from tests.support.command_line import COMMAND, floorcall
from tests.support.databases import postgres_url  # noqa: F401
from tests.support.server import PATIENCE, Visitor, least_move

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="Windows has no such signals"),
]


@contextmanager
def serving(*options):
    command = [*COMMAND, "serve", "--port", "0", *map(str, options)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def url_of(process):
    return re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline())[0]


def eventually(question):
    until = time.monotonic() + 2 * PATIENCE
    while not (answer := question()):
        assert time.monotonic() < until
        time.sleep(0.1)
    return answer


def turn(table, players):
    """The player who is to act, and their hand."""
    hands = ((player, player.view(table)["hand"]) for player in players)
    return next(((player, hand) for player, hand in hands if hand and hand["cards"]["options"]), None)


def move(table, players):
    player, hand = eventually(lambda: turn(table, players))
    player.must(table, "play", token=hand["token"], **least_move(hand["cards"]))


def land(players, url):
    for player in players:
        player.http.base_url = url


def test_play_and_timers_go_on_with_one_server_frozen_and_then_one_killed(postgres_url):  # noqa: F811
    with ExitStack() as stack:
        one, two = (stack.enter_context(serving("--database", postgres_url, "--demo")) for _ in range(2))
        first, second = url_of(one), url_of(two)
        players = ann, bo = [
            Visitor(stack.enter_context(httpx.Client(base_url=url, trust_env=False, timeout=PATIENCE)))
            for url in (first, second)
        ]
        table = ann.open_table(blinds=[1, 2])
        with ann.socket(table) as socket:
            socket.next("snapshot")
            bo.must(table, "sit", name="Bo", buy_in=100)
            while not any(socket.next("snapshot")["table"]["seats"]):
                pass
        ann.must(table, "sit", name="Ann", buy_in=100)
        move(table, players)
        move(table, players)

        # The demo tables keep it writing, so it may well be frozen with locks in hand.
        with ann.socket(table, ping_interval=None) as socket:
            socket.next("snapshot")
            one.send_signal(signal.SIGSTOP)
            socket.connection.send('{"id": "buy", "command": {"do": "buy", "amount": 7}}')
            land(players, second)
            demo_hands = ann.view("demo-holdem")["hands"]
            assert ann.send(table, "buy", id="buy", amount=7).status_code == 200
            while ann.view(table)["hands"] < 2:  # only a timer deals the next hand
                move(table, players)
            eventually(lambda: ann.view("demo-holdem")["hands"] > demo_hands)
            one.send_signal(signal.SIGCONT)
            assert socket.next("answer")["refusal"] is None
            shown = [message for message in socket.heard if message["type"] == "snapshot"][-1]
            while shown["table"]["hands"] < 2:
                shown = socket.next("snapshot")

        before = [player.view(table) for player in players]
        two.kill()
        land(players, first)
        assert [player.view(table) for player in players] == before
        while ann.view(table)["hands"] < 3:
            move(table, players)

    with Store.open(postgres_url) as store:
        assert sum(store.balances(PLAY_CHIPS, f"table/{table}/").values()) == 207
        assert not list(store.of_kind("HandVoided"))
        assert all(store.broken_links(stream) == [] for stream in store.streams(""))
        hands = [(hand.started.layout.name, hand.number) for hand, _ in finished_hands(store)]
        assert len(hands) == len(set(hands)) > 2


def test_a_stopping_server_asks_its_sockets_to_reconnect_and_keeps_what_it_acknowledged(tmp_path):
    with serving("--data", tmp_path) as server, httpx.Client(base_url=url_of(server), trust_env=False) as http:
        ann = Visitor(http)
        ann.must(table := ann.open_table(blinds=[1, 2]), "sit", name="Ann", buy_in=100)
        with ann.socket(table) as socket:
            for id in range(50):
                socket.connection.send(f'{{"id": "{id}", "command": {{"do": "buy", "amount": 1}}}}')
            socket.next("answer")
            server.terminate()
            with pytest.raises(ConnectionClosed) as closed:
                socket.next("nothing more")
        assert (closed.value.rcvd.code, server.wait(PATIENCE)) == (1012, 0)
    acknowledged = sum(message["type"] == "answer" and not message["refusal"] for message in socket.heard)
    with Store.open(tmp_path) as store:
        assert 100 < 100 + acknowledged <= sum(store.balances(PLAY_CHIPS, f"table/{table}/").values()) <= 150


@pytest.mark.parametrize(("options", "believed"), [((), False), (("--trust-proxy", "127.0.0.1"), True)])
def test_a_proxy_is_believed_only_when_the_room_is_told_to(tmp_path, options, believed):
    with serving("--data", tmp_path, *options) as server:
        response = httpx.get(url_of(server), headers={"X-Forwarded-Proto": "https"}, trust_env=False)
    assert ("Secure" in response.headers["set-cookie"]) == believed


def test_a_proxy_must_be_given_as_an_address(tmp_path):
    result = floorcall("serve", "--trust-proxy", "*", "--data", tmp_path / "room")
    assert (result.exit_code, "takes an address" in result.stderr) == (2, True)
