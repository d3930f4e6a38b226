from hashlib import sha256
from itertools import count

import msgspec
import pytest

from floorcall.cards import deck
from floorcall.room.deal_check.proof import Prover
from floorcall.room.deal_check.seals import Contribution
from floorcall.room.online import commands as c
from floorcall.rulebooks import Refusal
from tests.support.online_events import event as event


def proof(room, viewer=None, prover=None):
    return room.call(room.service.online.view(room.table, viewer, prover or Prover())).deal


def given(room, byte):
    return Contribution(proof(room).next.seal, f"{byte:02x}" * 32)


def kinds(room):
    return [stored.kind for stored in room.stored()]


def as_the_manual_says(hand):
    """The seal, and the opened faces by position, worked out from docs/checking-the-deal.md alone."""
    leaves = bytes.fromhex(next(each.leaves for each in hand.course if each.what == "shuffle"))
    for it in hand.openings:
        assert (
            sha256(bytes.fromhex(it.salt) + bytes([it.slot]) + it.face.encode()).digest() == leaves[32 * it.slot :][:32]
        )
    seal = sha256(leaves).digest()
    mixed_in = b"".join(bytes([player]) + bytes.fromhex(value) for player, value in hand.beginning.contributions)
    seed = sha256(seal + mixed_in).digest()
    draws = (byte for block in count() for byte in sha256(seed + block.to_bytes(4, "big")).digest())
    faces = {it.slot: it.face for it in hand.openings}
    order = [slot for slot in range(53) if faces.get(slot) != "Jk"]
    for n in range(len(order), 1, -1):
        pick = next(draw for draw in draws if draw < 256 - 256 % n) % n
        order[n - 1], order[pick] = order[pick], order[n - 1]
    return seal.hex(), {at: faces[slot] for at, slot in enumerate(order) if slot in faces}


def test_a_hand_is_dealt_from_the_promised_deck_across_a_restart(room):
    room.open()
    promised, ann = proof(room).next, given(room, 1)
    room.do("ann", c.Contribute(ann))
    room.restart()
    room.wait_for_table()
    room.restart()
    cards, hand = room.view("ann").hand.cards, proof(room, "ann").hand
    assert hand.beginning.contributions == ((cards.viewer, ann.value),)
    assert as_the_manual_says(hand) == (promised.seal, {it.at: it.face for it in cards.players[cards.viewer].cards})
    assert (promised.hand, proof(room).next.hand) == (1, 2)


def test_a_proof_opens_nothing_of_the_muck_or_the_stub(room):
    room.open()
    room.wait_for_table()
    folder = room.to_act()
    room.play("fold")
    room.finish_hand()
    for viewer in (folder, None):
        cards = room.view(viewer).hand.cards
        seen = {card.face for player in cards.players for card in player.cards if card.face} | set(cards.boards[0])
        assert {opening.face for opening in proof(room, viewer).hand.openings} == seen | {"Jk"}


def test_keys_are_kept_only_as_secrets(room):
    room.open()
    room.play_hand()
    keys = [stored.secret for stored in room.stored() if stored.kind in ("DeckSealed", "SealUsed")]
    told = b"".join(stored.body for stored in room.stored()) + msgspec.json.encode(proof(room, "ann"))
    assert list(map(len, keys)) == [32] * 3
    assert not any(spelt in told for key in keys for spelt in (key.hex().encode(), msgspec.json.encode(key)))


def test_a_connection_is_told_each_thing_once(room):
    room.open()
    room.wait_for_table()
    prover = Prover()
    assert proof(room, "ann", prover).hand.beginning
    room.play("call")
    assert proof(room, "ann", prover) is None


def test_a_contribution_is_taken_once_from_a_seated_player_for_the_next_deck(room):
    room.open()
    first = given(room, 1)
    room.do("ann", c.Contribute(first))
    room.do("ann", c.Contribute(first))
    for player, contribution, words in (
        ("ann", given(room, 2), "already contributed"),
        ("stranger", first, "Take a seat"),
        ("bo", Contribution("0" * 64, first.value), "not the seal"),
    ):
        with pytest.raises(Refusal, match=words):
            room.do(player, c.Contribute(contribution))
    assert [proof(room, viewer).next.yours for viewer in ("ann", "bo", None)] == [first.value, None, None]


def test_a_contribution_rides_on_a_move_and_a_stale_one_does_not_stop_it(room):
    room.open()
    stale = given(room, 1)
    room.wait_for_table()
    for contribution in (given(room, 2), stale):
        player = room.to_act()
        room.do(player, c.Play(room.view().hand.token, "call", contribution=contribution))
        assert room.to_act() != player
    assert kinds(room).count("Contributed") == 1


def test_computer_players_alone_are_spared_the_work(room):
    room.open(stacks=())
    for _ in range(2):
        room.do("ann", c.AddComputer())
    assert proof(room) is None
    room.do("ann", c.Sit("ann", 200))
    assert proof(room).next


def test_a_tournaments_first_hand_is_sealed_ahead_too(room, event):
    event.begin(people=3)
    promised, player = proof(room).next, "p1"
    room.do(player, c.Contribute(given(room, 7)))
    event.deal()
    hand = proof(room, player).hand
    assert (as_the_manual_says(hand)[0], len(hand.beginning.contributions)) == (promised.seal, 1)


def test_an_inspection_opens_the_whole_deck_and_finds_an_altered_one(room):
    room.open(game="deuce-to-seven-triple-draw", stacks=(200,) * 5)
    room.play_hand()
    hand = room.call(room.service.hands.online(room.table, 1))
    inspection = hand.inspect_deck()
    assert inspection.sound
    assert len(set(inspection.decks[0].cards)) == len(deck())
    assert len(inspection.decks) > 1

    def failures(faces):
        return [
            check.what for check in msgspec.structs.replace(hand, faces=faces).inspect_deck().checks if not check.holds
        ]

    faces = list(hand.faces)
    assert "complete one of 52" in failures([faces[1], *faces[1:]])[0]
    assert "Its order" in failures([faces[1], faces[0], *faces[2:]])[0]
    assert "reshuffle" in failures([*faces[:-2], faces[-1], faces[-2]])[0]
