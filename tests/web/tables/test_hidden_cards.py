"""What the room sends about a hand is searched for cards, which must be the reader's own or ones that were shown."""

import html
import random
import re

import pytest

from floorcall.engine import facts as f
from tests.support.server import least_move
from tests.support.staff import signed_in

pytestmark = pytest.mark.slow

GAMES = {
    "run twice": {"rulebook": "christchurch", "blinds": [1, 2], "private": True, "boards": 2},
    "pineapple": {"rulebook": "nsw", "game": "crazy-pineapple", "blinds": [1, 2]},
    "stud": {"rulebook": "nsw", "game": "seven-card-stud", "limit": "fixed-limit", "ante": 1, "bring_in": 2},
    "reshuffled draw": {"game": "deuce-to-seven-triple-draw", "limit": "fixed-limit", "blinds": [1, 2]},
}
LETTERS = str.maketrans("♠♥♦♣", "shdc")


def cards_in(text):
    """In any of the room's spellings: `Th`, `Th9s`, `T♥` and `10♥`."""
    text = re.sub("<svg.*?</svg>", "", text, flags=re.DOTALL)  # a drawing's path can look like a card
    text = re.sub("10(?=[♠♥♦♣])", "T", html.unescape(text)).translate(LETTERS)
    runs = re.findall(r"(?<![\w?])(?:[2-9TJQKA][shdc]|\?\?)+(?![\w?])", text)
    return {run[at : at + 2] for run in runs for at in range(0, len(run), 2)} - {"??"}


def may_see(hand, place):
    """Worked out from the deck and the deal, and not from any view."""
    positions = set()
    for fact in hand.facts:
        match fact:
            case f.Dealt(player, at, up):
                positions.update(at if player == place else up)
            case f.BoardDealt(_, at) | f.Shown(_, at):
                positions.update(at)
    return {hand.faces[at] for at in positions}


def move_of(cards, chance):
    options = cards["options"]
    if "discard" in options["can"]:
        held = [card["at"] for card in cards["players"][cards["viewer"]]["cards"]]
        return {"move": "discard", "at": chance.sample(held, options["max_to"])}
    if "run" in options["can"]:
        return {"move": "run", "amount": options["max_to"]}
    if cards["viewer"] == 2 and "fold" in options["can"]:
        return {"move": "fold"}
    if cards["sign"].get("boards") and "raise" in options["can"]:
        return {"move": "raise", "amount": options["max_to"]}
    return least_move(cards)


@pytest.mark.parametrize("sign", GAMES.values(), ids=GAMES)
def test_nobody_is_sent_a_card_that_they_may_not_see(room, sign):
    players, spectator, inspector = [room.visitor() for _ in range(4)], room.visitor(), room.visitor()
    inspector.http.cookies.update(room.call(signed_in(room.service, "inspector")).cookies)
    table, chance = players[0].open_table(4, **sign), random.Random(1)
    for number, player in enumerate(players):
        player.must(table, "sit", name=f"Player {number}", buy_in=200)
    room.skip_pause(table)
    places = {player: player.view(table)["hand"]["cards"]["viewer"] for player in players} | {spectator: None}
    in_place = {place: player for player, place in places.items()}

    def known_to(reader):
        return may_see(room.call(room.service.tables.look(table, lambda now, _: now.hand)), places.get(reader))

    def sent(reader, *paths):
        return cards_in(" ".join(reader.http.get(path).raise_for_status().text for path in paths))

    with players[0].socket(table) as seated, spectator.socket(table) as watching:
        while not (hand := spectator.view(table)["hand"])["cards"]["over"]:
            if (turn := hand["cards"]["turn"]) is None:
                room.skip_pause(table)
                continue
            player = in_place[turn]
            for reader in (player, spectator):
                assert sent(reader, f"/api/v1/tables/{table}") <= known_to(reader)
            player.play(table, **move_of(player.view(table)["hand"]["cards"], chance))
        for reader, socket in ((players[0], seated), (spectator, watching)):
            while not socket.next("snapshot")["table"]["hand"]["cards"]["over"]:
                pass
            assert set() < cards_in(str(socket.heard)) <= known_to(reader)

    replay, shown = f"/t/{table}/hands/1", known_to(spectator)
    assert shown < known_to(in_place[2])  # that player folded, so there is something to give away
    for reader in (*players, spectator):
        downloads = (f"/t/{table}/my-hands.{suffix}" for suffix in ("phhs", "txt"))
        assert sent(reader, f"/api/v1/tables/{table}", f"/t/{table}/hands", *downloads) <= known_to(reader)
        assert cards_in(replayed(reader.http.get(replay))) == known_to(reader)
        assert cards_in(replayed(reader.http.get(f"{replay}?view=shared"))) == shown
    assert cards_in(replayed(inspector.http.get(f"/staff/hands/online/{table}/1"))) == shown
    assert sent(inspector, "/staff/hands/found.phhs", "/staff/hands/found.txt") <= shown


def replayed(response):
    return re.search(r"data-replay='(.*?)'", response.text)[1]
