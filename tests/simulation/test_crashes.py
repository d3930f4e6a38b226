"""The real service under faults. `FLOORCALL_SEEDS=100` plays more nights, and `FLOORCALL_SEED=17` just that one."""

import os
import random
from collections import Counter
from contextlib import closing

import pytest

from floorcall.service import ids
from tests.simulation.night import Night
from tests.simulation.world import World

pytestmark = pytest.mark.slow

ONLY = os.environ.get("FLOORCALL_SEED")
SEEDS = [int(ONLY)] if ONLY else range(2 * int(os.environ.get("FLOORCALL_SEEDS", "1")))


@pytest.fixture
def simulate(tmp_path_factory, monkeypatch, caplog):
    def simulate(seed, faulty_s, recover=True):
        monkeypatch.setattr(ids, "secrets", random.Random(seed))
        with closing(World(seed, tmp_path_factory.mktemp("room"))) as world:
            night = Night(world)
            world.faulty = True
            for _ in range(faulty_s // 10):
                world.run(10_000)
                night.check_chips()
            world.faulty = False
            if recover:
                require_progress(world, night)
                night.check_money()
            night.check_chips()
            world.witness.check_store(world.store)
        assert [
            record.getMessage() for record in caplog.records if record.exc_info or record.name.endswith("keeper")
        ] == []
        return world

    return simulate


def require_progress(world, night):
    finished, live_hands = Counter(world.witness.finished), night.live_hands

    def played_on():
        cash = [world.witness.finished[table] - finished[table] for table in night.cash_tables]
        return len(cash) == 2 and min(cash) >= 2 and night.live_hands > live_hands

    assert world.run(300_000, until=played_on), "a table has stopped"
    night.last_hand = True
    assert world.run(900_000, until=lambda: night.results and night.dealer_gone), "the night did not end"
    world.run(5000)  # for the last table to hear that the tournament is over
    assert not any(world.witness.voided[table] for table in night.cash_tables)


@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_is_lost_done_twice_or_leaked_and_the_room_recovers(simulate, seed):
    world = simulate(seed, faulty_s=120)
    print(dict(world.faults), f"{len(world.witness.done)} commands, {world.witness.views} views")
    assert world.faults.total() > 20


def test_a_run_replays_from_its_seed(simulate):
    first, again, other = (simulate(seed, faulty_s=20, recover=False).witness.trace for seed in (7, 7, 8))
    assert first == again != other
