import html
import json
import re
from random import Random

import pytest

from floorcall.odds import all_in, equity, extra
from floorcall.odds.all_in import AllInEquity
from floorcall.replays import replay_of
from floorcall.rulebooks import combinations, rulebook_ids
from tests.support.hands import Table, sign
from tests.support.random_mishaps import LiveHand
from tests.support.random_play import random_sign
from tests.support.server import step

BOARD = "Ac 9d 7h 3s 2c"


def shown(hand, viewer=None):
    """Each different row of equities in the replay, with the number of cards then on the board."""
    state, names = hand.state, [f"P{n}" for n in range(len(hand.state.stacks))]
    shares = AllInEquity(state.terms, state.facts)
    frames = replay_of(state.terms, names, state.facts, state.pack.faces, viewer, equity=shares).frames
    rows = [(len(each.boards[0]), tuple(at.equity and at.equity.part for at in each.places)) for each in frames]
    return [row for row in dict.fromkeys(rows) if any(row[1])]


def test_equity_is_shown_from_the_call_until_the_last_card():
    hand = Table(sign("standard"), "p3 cbr 1000; p1 f; p2 cc; to showdown", hole="4d5d AsKd 7s7d", board=BOARD)
    rows = shown(hand)
    assert [size for size, _ in rows] == [0, 3, 4]
    assert rows[0][1] == pytest.approx((None, *equity(["AsKd", "7s7d"]).equity))
    assert rows[1][1] == pytest.approx((None, *equity(["AsKd", "7s7d"], "Ac 9d 7h").equity))


def test_a_side_pot_counts_only_for_those_who_can_win_it():
    actions = "p3 cbr 200; p1 cc; p2 cc; to showdown"
    hand = Table(sign("standard", tournament=True), actions, stacks=(50, 200, 200), hole="7s7d AsKd AhQd", board=BOARD)
    main = equity(["7s7d", "AsKd", "AhQd"], "Ac 9d 7h 3s").equity
    side = [0, *equity(["AsKd", "AhQd"], "Ac 9d 7h 3s", "7s7d").equity]
    assert shown(hand)[-1][1] == pytest.approx([(150 * a + 300 * b) / 450 for a, b in zip(main, side, strict=True)])


def test_the_work_on_one_hand_is_bounded(monkeypatch):
    monkeypatch.setattr(all_in, "MOST_POSITIONS", 2)
    hand = Table(sign("standard"), "p3 cbr 1000; p1 f; p2 cc; to showdown", hole="4d5d AsKd 7s7d", board=BOARD)
    assert [size for size, _ in shown(hand)] == [0, 3]


def test_none_is_shown_while_anybody_can_still_bet():
    hand = Table(sign("standard"), "p3 cbr 50; to showdown", stacks=(200, 200, 50), hole="7s7d AsKd AhQd", board=BOARD)
    assert shown(hand) == []


def test_a_hand_that_was_thrown_away_unseen_gives_equity_only_to_its_owner():
    actions = "p3 cbr 1000; p1 f; p2 cc; p3 sm 7s7d; p2 sm"
    hand = Table(sign("adelaide"), actions, hole="4d5d AsKd 7s7d", board=BOARD, showing=False)
    assert shown(hand) == shown(hand, viewer=0) == shown(hand, viewer=2) == []
    assert shown(hand, viewer=1)[0][1] == pytest.approx((None, *equity(["AsKd", "7s7d"]).equity))


def test_the_cards_of_a_player_who_folded_change_nothing():
    actions = "p3 cbr 1000; p1 f; p2 cc; to showdown"
    blank, outs = (Table(sign("standard"), actions, hole=f"{hole} AsKd 7s7d", board=BOARD) for hole in ("4d5d", "AhKh"))
    assert shown(blank, viewer=1) == shown(outs, viewer=1) == shown(outs, viewer=0) != []


@pytest.mark.parametrize("book", rulebook_ids())
@pytest.mark.slow
def test_shares_add_up_in_any_hand_whatever_went_wrong_in_it(book, monkeypatch):
    monkeypatch.setattr(all_in, "_EFFORT_A_STEP", 10_000)
    random = Random(book)
    for game, deck, limit in random.choices(list(combinations(book)), k=8):
        hand = LiveHand(random_sign(random, book, game, deck, limit), random)
        list(hand.play())
        sums = [sum(filter(None, row)) for _, row in shown(hand)]
        assert sums == pytest.approx([1] * len(sums))


def equities_in(response):
    replay = json.loads(html.unescape(re.search(r"data-replay='(.*?)'", response.text)[1]))
    return [
        [place["equity"] for place in frame["places"]] for frame in replay["frames"] if "equity" in frame["places"][0]
    ]


def test_a_tables_replay_has_equity_and_the_server_never_asks_for_the_kernels(room, monkeypatch):
    monkeypatch.delattr(extra, "can_rank")
    ann, bob = room.visitor(), room.visitor()
    table = ann.open_table(rulebook="nsw", deck=32, blinds=[1, 2])
    ann.must(table, "sit", name="Ann", buy_in=200)
    bob.must(table, "sit", name="Bob", buy_in=200)
    room.skip_pause(table)
    bob.play(table, "raise", amount=200)
    while not step(room, table, [ann, bob])["hand"]["cards"]["over"]:
        pass
    first, *_ = equities_in(room.visitor().http.get(f"/t/{table}/hands/1"))
    assert [share["exact"] for share in first] == [True, True]
    assert sum(share["part"] for share in first) == pytest.approx(1)


def test_an_audited_hand_has_equity_which_says_when_it_is_sampled(room, monkeypatch):
    monkeypatch.setattr(all_in, "_EFFORT_A_STEP", 20_000)
    text = """variant = "NT"
        blinds_or_straddles = [1, 2]
        min_bet = 2
        starting_stacks = [50, 50]
        actions = ["d dh p1 AsAh", "d dh p2 KdKc", "p2 cbr 50", "p1 cc", "d db 2c7d9h"]"""
    typed = {"text": text, "rulebook": "standard", "member": 0, "index": 1}
    first, *_, last = equities_in(room.visitor().http.post("/audit/hand", data=typed))
    assert first[0] == {"part": pytest.approx(0.8126, abs=0.04), "exact": False}
    assert last[0] == {"part": pytest.approx(907 / 990), "exact": True}
