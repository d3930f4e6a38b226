import pytest
from msgspec.structs import replace
from prometheus_client import REGISTRY

from floorcall.engine.facts import Called, Ruled
from floorcall.room.online import commands as c
from floorcall.room.online.events import Stepped
from floorcall.service import DEMO_TABLES, finished_hands, set_demo
from floorcall.service.online_streams import pack, unpack
from floorcall.store import Append, Commit

HOUR_MS = 3_600_000


def everyones_view(room):
    return [room.snapshot(viewer) for viewer in ("ann", "bo", "cy", None)]


@pytest.mark.parametrize(
    ("table", "options"),
    [
        (("adelaide", "holdem", "no-limit"), {}),
        (("standard", "holdem", "no-limit"), {"stacks": (2, 2, 2), "boards": 2}),
        (("nsw", "seven-card-stud", "fixed-limit"), {}),
        (("standard", "draw-blind", "pot-limit"), {"stacks": (200,) * 5, "deck": 32, "seats": 5}),  # has to reshuffle
    ],
)
def test_a_hand_resumes_with_the_same_cards_after_a_restart_at_every_step(room, table, options):
    room.open(*table, **options)
    room.wait_for_table()
    while not room.view().hand.cards.over:
        room.play_on()
        before = everyones_view(room)
        room.restart()
        assert everyones_view(room) == before
    assert len(list(finished_hands(room.store))) == 1


def test_nobody_is_timed_out_for_the_time_that_the_room_was_down(room):
    room.open()
    room.wait_for_table()
    room.wait(15_000)
    room.restart(down_ms=HOUR_MS)
    assert (room.to_act(), room.snapshot().remaining_ms) == ("ann", 5_000)
    room.wait(5_000)
    assert room.to_act() == "bo"


def test_nor_for_the_time_that_the_machine_slept(room):
    room.open()
    room.wait_for_table()
    room.wait(3_000)
    room.now += HOUR_MS
    room.tick()
    assert (room.to_act(), room.snapshot().remaining_ms) == ("ann", 17_000)


def test_a_stall_makes_no_table_load_again_since_in_a_large_room_that_would_be_another_stall(room):
    room.open()
    room.wait_for_table()
    loads = REGISTRY.get_sample_value("floorcall_loads_total", {"kind": "table"})
    room.now += 10_000
    room.tick()
    assert room.snapshot().remaining_ms >= 20_000
    assert REGISTRY.get_sample_value("floorcall_loads_total", {"kind": "table"}) == loads


def test_a_move_made_as_the_machine_wakes_gives_the_next_player_an_ordinary_turn(room):
    room.open()
    room.wait_for_table()
    room.now += 8 * 3_600_000
    room.play("call")
    room.tick()
    assert room.snapshot().remaining_ms == 20_000


def reopen_with_last_facts(room, rewrite):
    """Move to a copy of the table, as a version of the engine that made other facts of the last step stored it."""
    *events, last = map(unpack, room.stored())
    events.append(Stepped(last.step, rewrite(last.facts)))
    room.table = "copy"
    room.store.commit(Commit(room.now, [Append("table/copy", 0, list(map(pack, events)), (), room.now + 1)])).result()


def test_a_hand_whose_facts_no_longer_match_is_voided_and_refunded(room):
    room.open()
    room.wait_for_table()
    room.play("call")
    reopen_with_last_facts(
        room, lambda facts: tuple(replace(f, amount=3) if isinstance(f, Called) else f for f in facts)
    )
    room.do("cy", c.Leave())
    room.wait(1000)
    view = room.view()
    assert (view.hand, [seat.stack for seat in view.seats if seat]) == (None, [200, 200])
    assert view.notice.startswith("Hand 1 is void")
    room.play_hand()
    assert [hand.number for hand, _ in finished_hands(room.store)] == [2]


def test_a_reworded_ruling_voids_nothing(room):
    room.open()
    room.wait_for_table()
    room.play("call")
    reopen_with_last_facts(room, lambda facts: (*facts, Ruled("standard in-turn", "Other words.")))
    room.finish_hand()
    assert room.view().notice is None


def test_a_table_is_loaded_from_its_latest_hand_alone(room):
    room.open()
    for _ in range(3):
        room.play_hand()
    kinds = [event.kind for event in room.store.load(f"table/{room.table}").events]
    assert (kinds[0], set(kinds[1:])) == ("HandStarted", {"SealUsed", "Stepped", "DeckSealed"})
    before = everyones_view(room)
    room.restart()
    assert everyones_view(room) == before


def hands_dealt(room):
    views = [room.call(room.service.online.view(table, None)).table for table in DEMO_TABLES]
    return [view.hand.number if view.hand else 0 for view in views]


def deal_more_at_every_demo_table(room):
    before = hands_dealt(room)
    for _ in range(200):
        room.wait(1500)
        if all(now > then for now, then in zip(hands_dealt(room), before, strict=True)):
            return True
    return False


def test_demo_tables_go_on_after_a_restart_and_rest_without_the_demo(room):
    room.call(set_demo(room.service, on=True))
    assert deal_more_at_every_demo_table(room)
    room.restart(down_ms=HOUR_MS)
    room.call(set_demo(room.service, on=True))
    assert deal_more_at_every_demo_table(room)
    assert len(room.store.streams("table/")) == len(DEMO_TABLES)

    room.restart()
    room.call(set_demo(room.service, on=False))
    dealt = hands_dealt(room)
    room.wait(150_000)
    assert (hands_dealt(room), room.store.due(room.now + HOUR_MS)) == (dealt, [])
    assert len(list(finished_hands(room.store))) == sum(dealt)
