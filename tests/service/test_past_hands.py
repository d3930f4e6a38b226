import pytest
from msgspec.structs import replace

from floorcall.room.live import commands as c
from floorcall.rulebooks import Commission, Setting, terms_of
from floorcall.service import past_hands
from floorcall.service.past_hands import Search
from floorcall.store import Place
from tests.support.live import refusal, seat_guest


def found(live, by="inspector", **search):
    page = live.room.call(live.room.service.hands.find(live.member(by), Search(**search)))
    return [(hand.table_name, hand.number) for hand in page.hands]


def live_hand(live, number):
    return live.room.call(live.room.service.hands.for_staff(live.member("inspector"), live.id, number, live=True))


def test_hands_are_found_by_number_table_player_dealer_and_time(room, live):
    room.open()
    room.play_hand()
    room.now = evening = room.now + 1000
    live.open()
    live.do(c.Unseat(2, 0))
    live.do(seat_guest(2, "Zoë Lee", None))
    live.quick_hand()
    live.do(c.Unseat(2, 0))
    live.quick_hand()
    first, second, online = ("Table 1", 1), ("Table 1", 2), ("Kitchen", 1)
    assert found(live) == found(live, player="ANN bo") == [second, first, online]
    assert found(live, number=1) == [first, online]
    assert found(live, table="kitchen") == found(live, before=Place(evening, "-", 0)) == [online]
    assert found(live, player="zoe") == [first]
    assert found(live, dealer="dealer") == found(live, since_ms=evening) == found(live, by="dealer") == [second, first]
    assert found(live, live_table=live.id, number=1) == [first]
    assert found(live, player="zoe", number=2) == []


def test_a_hand_in_play_is_neither_listed_nor_shown(room, live):
    room.open()
    room.wait_for_table()
    live.open().start()
    live.play("fold", "fold")
    assert found(live) == [("Table 1", 1)]
    live.tap(c.Undo)
    assert found(live) == []
    assert refusal(live_hand, live, 1)[0] == "in-hand"
    assert refusal(room.call, room.service.hands.online(room.table, 1))[0] == "in-hand"


def test_a_page_reads_its_own_hands_and_no_others(room, monkeypatch):
    monkeypatch.setattr(past_hands, "HANDS_A_PAGE", 2)
    room.open(stacks=(200, 200))
    for _ in range(7):
        room.wait_for_table()
        room.play("fold")
    read, section = [], room.store.section
    monkeypatch.setattr(room.store, "history", None)
    monkeypatch.setattr(room.store, "section", lambda place: read.append(place) or section(place))
    pages = [room.call(room.service.hands.at_table(room.table))]
    assert room.call(room.service.hands.online(room.table, 3)).number == 3
    assert len(read) == 3
    while pages[-1].older:
        pages.append(room.call(room.service.hands.at_table(room.table, pages[-1].older)))
    assert [[hand.number for hand in page.hands] for page in pages] == [[7, 6], [5, 4], [3, 2], [1]]


def test_a_hand_keeps_the_rules_of_its_day(room, monkeypatch):
    room.open("nsw")
    room.play_hand()
    then = terms_of(room.view().sign)
    order = Setting(then.rules.hand_order.value[::-1], "nsw 99")
    monkeypatch.setattr(past_hands, "terms_of", lambda sign: replace(then, rules=replace(then.rules, hand_order=order)))
    terms = room.call(room.service.hands.online(room.table, 1)).terms
    assert (terms.rules, terms.halves) == (then.rules, then.halves)


def test_a_hand_of_which_only_the_pot_was_entered_still_has_a_replay(live):
    live.open(commission=Commission(percent=10, cap=15)).quick_hand(100)
    frames = live_hand(live, 1).replay(None).frames
    assert {place.stack for frame in frames for place in frame.places} == {""}
    assert [remark.text for remark in frames[-1].said][:2] == ["Ann wins 90.", "Commission is 10: 10% of 100."]


@pytest.mark.parametrize(
    ("by", "browser", "why", "code"),
    [
        ("dealer", "other", "A complaint", "not-allowed"),
        ("manager", "ann", "A complaint", "not-allowed"),
        ("manager", "other", "  ", "reason"),
    ],
)
def test_a_refused_opening_leaves_no_record(room, live, by, browser, why, code):
    room.open()
    room.play_hand()
    hands = room.service.hands
    hand = room.call(hands.online(room.table, 1))
    assert refusal(room.call, hands.open_cards(hand, live.member(by), browser, why))[0] == code
    assert room.call(hands.openings(hand)) == []
