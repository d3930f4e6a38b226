import re

import msgspec

from floorcall.room.online import commands as c
from floorcall.rulebooks import Commission
from floorcall.service import finished_hands


def faces_in(data):
    return set(re.findall(r"\b[2-9TJQKA][cdhs]\b", data.decode()))


def test_the_ledger_matches_the_stacks_after_every_hand(room):
    room.open(stacks=(200, 30, 75), commission=Commission(percent=10, cap=3))
    for raise_to in (10, 4, 6, 4):
        room.wait_for_table()
        room.play("raise", raise_to)
        room.finish_hand()
        stacks = {f"table/stack/{seat.name}": seat.stack for seat in room.view().seats if seat and seat.stack}
        taken = sum(hand.result.commission for hand, _ in finished_hands(room.store))
        assert room.balances() == stacks | {"house/bank": -305, "house/commission": taken}
    for player in ("ann", "bo", "cy"):
        room.do(player, c.Leave())
    assert room.balances() == {"house/bank": -taken, "house/commission": taken}
    assert room.store.broken_links(f"table/{room.table}") == []


def test_stored_events_name_only_the_cards_that_the_table_saw(room):
    room.open()
    room.wait_for_table()
    room.play("call")
    room.play("call")
    room.play("check")
    room.play("raise", 10)
    room.play("fold")
    room.play("fold")
    stored = room.stored()
    assert faces_in(b" ".join(event.body for event in stored)) == set(room.view().hand.cards.boards[0])
    assert [len(faces_in(event.secret)) for event in stored if event.secret and event.kind == "Stepped"] == [52]


def test_a_viewer_is_sent_their_own_cards_and_no_others(room):
    room.open()
    room.wait_for_table()
    room.play("raise", 10)
    room.play("fold")
    room.play("fold")
    room.do("di", c.Sit("di", 200))
    [(hand, _)] = finished_hands(room.store)
    for index, player in enumerate(hand.players):
        assert faces_in(msgspec.json.encode(room.view(player))) == {hand.faces[index], hand.faces[index + 3]}
    for outsider in ("di", None):
        assert not faces_in(msgspec.json.encode(room.view(outsider)))


def test_whoever_takes_a_seat_does_not_inherit_its_cards(room):
    room.open()
    room.wait_for_table()
    room.do("ann", c.Leave())
    room.play("fold")
    room.play("fold")
    room.do("di", c.Sit("ann", 200, seat=0))
    assert not faces_in(msgspec.json.encode(room.view("di")))


def test_each_hand_records_the_rules_then_in_force(room):
    room.open("nsw")
    room.play_hand()
    [(hand, _)] = finished_hands(room.store)
    rules = msgspec.json.decode(room.store.document(hand.started.rules))["rules"]
    assert rules["first_button"] == {"value": "dealer-right", "clause": "nsw 9.1"}
