import json
from copy import deepcopy
from hashlib import sha256
from random import Random

import pytest
from playwright.sync_api import expect

from floorcall.cards.sealing import SealedDeck
from floorcall.room.deal_check.seals import HandSeal
from floorcall.rulebooks import rules_for, terms_of, usual_sign
from tests.support.sealed_hands import SealedTable
from tests.support.server import least_move

# The checker makes its own randomness, so here it is handed the contribution that the first player made.
CHECK = """async (text) => {
  const { Checker } = await import("/static/js/deal-check/checker.js");
  return JSON.parse(text).map(([value, heard]) => {
    const pledges = { 1: { seal: heard[0].deal.next.seal, value, taken: true } };
    const checker = new Checker({ pledges, findings: {}, procedures: {} });
    for (const { table, deal } of heard) checker.hear(table, deal);
    return checker.memory.findings[1];
  });
}"""


def findings(page, played):
    def own(hand):
        return dict(hand.seal.used.contributions)[hand.players.index("p0")]

    return page.evaluate(CHECK, json.dumps([(own(each.table.hand), each.heard) for each in played]))


def test_the_browsers_sha256_agrees_with_the_published_vectors_and_with_python(people):
    page = people.open("/")
    messages = [b"abc", b"", *(Random(size).randbytes(size) for size in (*range(1, 131), 1696))]
    script = """async (messages) => {
      const { sha256, toHex, fromHex } = await import("/static/js/deal-check/sha256.js");
      return messages.map((hex) => toHex(sha256(fromHex(hex))));
    }"""
    digests = page.evaluate(script, [message.hex() for message in messages])
    assert page.evaluate("crypto.subtle === undefined")
    assert digests[:2] == [
        "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad",
        "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855",
    ]
    assert digests == [sha256(message).hexdigest() for message in messages]


def test_an_honest_deal_passes_in_every_game(people):
    played = []
    for book in ("standard", "nsw", "canberra", "adelaide", "christchurch", "wa"):
        for game in rules_for(book).games.value:
            sign = usual_sign(book, game, "no-limit")
            full = min(terms_of(sign).most_players, 9)
            played += [SealedTable(sign, full, len(played)).play(), SealedTable(sign, 4, len(played)).play(0.2, 0.2)]
    played += [SealedTable(usual_sign("standard", "holdem", "no-limit", boards=3), 2, n).play(0, 0.4) for n in range(4)]
    found = findings(people.open("/"), played)
    assert [(each.table.terms.sign, it["fault"]) for each, it in zip(played, found, strict=True) if it["fault"]] == []
    assert all(it["part"] == "this browser" and len(it["faces"]) >= 2 for it in found)
    assert sum(it["reshuffles"] > 0 for it in found) > 5
    assert any(len(each.heard[-1]["table"]["hand"]["cards"]["boards"]) == 3 for each in played)


def first_deal(heard):
    return heard[1]["deal"]["hand"]


def own_cards(heard):
    cards = heard[1]["table"]["hand"]["cards"]
    return cards["players"][cards["viewer"]]["cards"]


def swap_two_hands(heard):
    first, second, *_ = (each for each in first_deal(heard)["course"] if each["what"] == "hole")
    first["at"], second["at"] = second["at"], first["at"]


def replace_the_deck(heard):
    next(each for each in first_deal(heard)["course"] if "leaves" in each)["leaves"] = SealedDeck(b"").leaves.hex()


def deal_the_burn(heard):
    flop = next(it for each in heard[2:] for it in each["deal"]["hand"].get("course", ()) if it["what"] == "board")
    flop["at"] = [at - 1 for at in flop["at"]]


TAMPERING = {
    "the one that was sealed": replace_the_deck,
    "did not use it": lambda heard: first_deal(heard)["beginning"].update(contributions=[]),
    "sealed in its place": lambda heard: first_deal(heard)["openings"][-1].update(salt="00" * 16),
    "taken out of the deck": lambda heard: first_deal(heard)["openings"].pop(0),
    "that was due": lambda heard: own_cards(heard)[0].update(face=own_cards(heard)[1]["face"]),
    "holds cards from the wrong place": lambda heard: own_cards(heard)[0].update(at=40),
    "came from the wrong place": swap_two_hands,
    "the wrong place in the deck": deal_the_burn,
    "no player made": lambda heard: heard[1]["table"]["seats"][1].update(computer=True),
    "had not been sealed": lambda heard: heard[1]["deal"].pop("hand"),
    "and then replaced": lambda heard: heard.insert(1, heard[0] | {"deal": {"next": {"hand": 1, "seal": "0" * 64}}}),
    "shuffled again": lambda heard: first_deal(heard)["course"].insert(2, {"what": "shuffle", "leaves": ""}),
}


def test_each_kind_of_tampering_is_found(people):
    honest, played = SealedTable(usual_sign("standard", "holdem", "no-limit"), 3).play(), []
    for tamper in TAMPERING.values():
        played.append(deepcopy(honest))
        tamper(played[-1].heard)
    for words, finding in zip(TAMPERING, findings(people.open("/"), played), strict=True):
        assert words in finding["fault"]


def test_a_deck_sealed_with_a_card_in_it_twice_is_found(people, monkeypatch):
    def stacked(cards, source):
        return ["Jk", *["As"] * 52] if "Jk" in cards else list(cards)

    monkeypatch.setattr("floorcall.cards.sealing.shuffled", stacked)
    monkeypatch.setattr("floorcall.engine.view._holdings", lambda *_: [])
    played = SealedTable(usual_sign("standard", "holdem", "no-limit"), 2).play(fold=1)
    assert findings(people.open("/"), [played])[0]["fault"] == "The ace of spades is in the deck twice."


@pytest.fixture
def seated(room, ann, bob, people):
    """Ann is in a browser, and has contributed to the first hand, which is about to be dealt. Bob is a program."""
    table = ann.open_table(seats=2, rulebook="nsw", blinds=[1, 2])
    ann.must(table, "sit", name="Ann", buy_in=200)
    bob.must(table, "sit", name="Bob", buy_in=200)
    page = people.open(f"/t/{table}", cookies_of=ann)
    page.wait_for_function(f"() => sessionStorage['deal-check/{table}']?.includes('\"taken\":true')")
    return table, page


def mark(page):
    return page.locator('.bar [data-opens="deal"]')


def test_a_player_sees_each_hand_checked_through_a_reload_and_a_restart(room, ann, bob, seated):
    table, page = seated
    page.reload()
    room.skip_pause(table)
    expect(mark(page)).to_have_accessible_name("Deal: all is well")
    if (hand := bob.view(table)["hand"])["cards"]["options"]:
        bob.must(table, "play", token=hand["token"], **least_move(hand["cards"]))
    page.get_by_role("button", name="Check", exact=True).click()
    page.wait_for_function(f"() => JSON.parse(sessionStorage['deal-check/{table}']).pledges[2].taken")
    page.goto("about:blank")  # or its attempts to reconnect would count as errors
    room.stop()
    room.start()
    while not (hand := bob.view(table)["hand"])["cards"]["over"]:
        player = bob if hand["cards"]["options"] else ann
        player.must(table, "play", token=hand["token"], **least_move(player.view(table)["hand"]["cards"]))
    page.goto(f"/t/{table}")
    mark(page).click()
    dialog = page.get_by_role("dialog", name="Checking the deal")
    dialog.get_by_text("Hand 1: checked").click()
    expect(dialog).to_contain_text("Mixed by Ann.")
    expect(dialog).to_contain_text("Whoever runs the server can see every card")
    shown = sum(bool(card["face"]) for each in ann.view(table)["hand"]["cards"]["players"] for card in each["cards"])
    expect(dialog.get_by_role("img")).to_have_count(5 + shown)
    room.skip_pause(table)
    expect(dialog.get_by_text("Hand 2: checked")).to_be_visible()


def test_a_server_that_deals_other_cards_than_it_sealed_raises_the_alarm(room, seated, monkeypatch):
    table, page = seated
    honest = HandSeal.mix

    def from_the_bottom(self, shuffle, cards):
        deck = honest(self, shuffle, cards)
        deck.slots.reverse()
        return deck

    monkeypatch.setattr(HandSeal, "mix", from_the_bottom)
    room.skip_pause(table)
    expect(page.get_by_role("alert").filter(has_text="Hand 1 failed its check")).to_be_visible()
    page.reload()
    expect(mark(page)).to_have_accessible_name("Deal: something is wrong")
    page.get_by_role("button", name="Details").click()
    expect(page.get_by_role("dialog").get_by_text("is not the card that was due")).to_be_visible()
