from random import Random

import pytest

from floorcall.engine import facts as f
from floorcall.replays import Share, replay_of
from floorcall.rulebooks import Commission, combinations, rulebook_ids
from tests.support.hands import Table, play, sign
from tests.support.random_mishaps import LiveHand
from tests.support.random_play import RandomHand, random_sign

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo", "Kit", *(f"P{n}" for n in range(15)))


def replayed(hand, viewer=None, faces=None, **options):
    state = hand.state
    names = NAMES[: len(state.stacks)]
    return replay_of(state.terms, names, state.facts, faces or state.pack.faces, viewer, **options)


def why(hand, player):
    answer = replayed(hand, player).answers[0]
    return answer.question, [(reason.text, reason.clause) for reason in answer.reasons]


def random_hands(kind, book, count):
    rng = Random(book)
    for game, deck, limit in rng.choices(list(combinations(book)), k=count):
        hand = kind(random_sign(rng, book, game, deck, limit), rng)
        list(hand.play())
        yield hand


@pytest.fixture
def side_pot():
    """Ann is all in with the best hand. Bo's ace-king then beats Cy's ace-queen."""
    rake = Commission(percent=5, cap=10)
    actions = "p3 cbr 200; p1 cc; p2 cc; to showdown"
    return Table(
        sign("nsw", commission=rake), actions, stacks=(50, 200, 200), hole="7s7d AsKd AhQd", board="Ac 9d 7h 3s 2c"
    )


def test_a_step_is_one_move_or_one_deal():
    frames = replayed(Table(sign("nsw"), "p3 cbr 30; p1 f; p2 cc; p2 cc; p3 cbr 40; p2 f", board="Ac9d7h")).frames
    assert [(frame.stage, " ".join(remark.text for remark in frame.said)) for frame in frames] == [
        ("Start", "The hand begins, with 3 players."),
        ("Start", "Ann posts a blind of 5. Bo posts a blind of 10."),
        ("Pre-flop", "Cards are dealt face down."),
        ("Pre-flop", "Cy raises to 30."),
        ("Pre-flop", "Ann folds."),
        ("Pre-flop", "Bo calls 20."),
        ("Flop", "Flop. Board: A♣ 9♦ 7♥."),
        ("Flop", "Bo checks."),
        ("Flop", "Cy bets 40."),
        ("Flop", "Bo folds."),
        ("Flop", "Cy takes back an uncalled 40."),
        ("Result", "Cy wins 65."),
    ]
    assert [(place.stack, place.bet) for place in frames[8].places] == [("995", ""), ("970", ""), ("930", "40")]


def test_the_loser_is_told_of_the_kicker_the_side_pot_and_the_clause(side_pot):
    clause = side_pot.state.rules.hand_order.clause
    kicker = "pair of aces against pair of aces, so the kicker decided: Bo's K♦ beat your Q♦."
    assert why(side_pot, 2) == (
        "Why did I lose?",
        [
            ("Main pot: Ann's three sevens beat your pair of aces.", clause),
            (f"Side pot 1: {kicker}", clause),
            ("You lost 200 on the hand.", None),
        ],
    )
    replay = replayed(side_pot)
    decided = [[each.cards[place] for place in each.deciding] for each in replay.contests[1].contenders]
    assert decided == [["Kd"], ["Qd"]]
    pots = [(pot.name, pot.amount) for pot in replay.frames[-1].pots]
    assert pots == [("In all", "450"), ("Main pot", "150"), ("Side pot 1", "300"), ("Commission", "10")]


def test_the_best_hand_is_told_why_the_side_pot_went_elsewhere(side_pot):
    words = "Side pot 1: you had gone all in for less and paid nothing into it, so it went to Bo."
    assert (words, side_pot.state.rules.side_pots.clause) in why(side_pot, 0)[1]


@pytest.mark.parametrize(
    ("game", "options", "hole", "board", "words"),
    [
        ("holdem", {}, "AsKs 2h2d", "3c 4d 5h 6s 7c", "Your hand was equal to that of Ann, so it was shared."),
        ("holdem", {}, "Ks4s Qs5s", "As 9s 7s 3d 2c", "the next card decided: Ann's K♠ beat your Q♠"),
        ("omaha", {}, "KhKd8c8d AsQdJd4c", "Ks 9s 7s 3s 2c", "exactly 2 of the player's own cards"),
        ("omaha", {"award": "high-low-8"}, "Ah2dKhKd QsQdJdJc", "Ks 8d 7c 3s 9h", "you had no low that qualifies"),
        ("razz", {}, "As2s3d6c7hKsKd Ad2d5c6h7sQsQd", "", "Ann's 3♦ was lower than your 5♣"),
    ],
)
def test_each_way_of_losing_has_its_words(game, options, hole, board, words):
    hand = Table(
        sign("standard", game, "fixed-limit", **options), "to showdown", stacks=(99, 99), hole=hole, board=board
    )
    assert words in " ".join(text for text, _ in why(hand, 1)[1])


def test_a_mucked_hand_is_compared_for_its_owner_alone():
    hand = Table(
        sign("standard"),
        "to showdown; p1 sm AsKd; p2 sm",
        stacks=(99, 99),
        hole="AsKd AhJd",
        board="Ac9d7h3s2c",
        showing=False,
    )
    assert "Ann's K♦ beat your J♦" in why(hand, 1)[1][0][0]
    [answer] = replayed(hand).answers
    assert answer.reasons[0].text == "Bo mucked, and a mucked hand cannot win. It went to Ann, who showed pair of aces."


def test_the_stored_award_stands_whatever_the_cards_now_say(side_pot):
    facts = side_pot.state.facts
    facts[:] = [
        f.Awarded(1, 2, each.amount, 0, "high") if isinstance(each, f.Awarded) and each.pot else each for each in facts
    ]
    assert replayed(side_pot).contests[1].contenders[0].player == 2
    assert ("Side pot 1: it was awarded to Cy.", None) in why(side_pot, 1)[1]


def test_each_board_is_dealt_and_decided_in_turn():
    actions = "p2 cbr 99; p1 cc; p1 runs 2; p2 runs 2"
    replay = replayed(Table(sign("standard", boards=2), actions, stacks=(99, 99), hole="AsAd KsKd"))
    assert [contest.title for contest in replay.contests] == ["Pot, board 1", "Pot, board 2"]
    dealt = dict.fromkeys(tuple(map(len, frame.boards)) for frame in replay.frames)
    assert list(dealt) == [(0,), (3,), (4,), (5,), (5, 3), (5, 4), (5, 5)]


def test_an_all_in_is_turned_up_before_the_flop_is_announced(side_pot):
    flop = next(frame for frame in replayed(side_pot).frames if frame.stage == "Flop")
    assert [remark.text for remark in flop.said] == ["Flop.", "Board: A♣ 9♦ 7♥."]


def test_a_folded_hand_that_is_shown_afterwards_is_seen_from_then_on():
    replay = replayed(Table(sign("nsw"), "p3 f; p1 f; p1 sm 7s2d", hole="7s2d"))
    assert [[card.face for card in frame.places[0].cards] for frame in replay.frames[-2:]] == [[], ["7s", "2d"]]


def test_a_hand_from_a_file_opens_the_cards_that_it_names():
    hand = play("standard", actions="p3 f; p1 f", hole="AsAh KsKh")
    dealt = next(frame for frame in replayed(hand, opened=range(3)).frames if frame.stage == "Pre-flop")
    assert [[card.face for card in place.cards] for place in dealt.places] == [["As", "Ah"], ["Ks", "Kh"], [None, None]]


def test_equity_is_asked_of_the_viewers_view_at_each_step(side_pot):
    def equity(view):
        assert all(card.up or not card.face for seat in view.players[::2] for card in seat.cards)
        return {0: Share(0.75, exact=True)} if len(view.boards[0]) == 3 else {}

    frames = replayed(side_pot, 1, equity=equity).frames
    assert {frame.stage for frame in frames if frame.places[0].equity} == {"Flop"}


@pytest.mark.parametrize("book", rulebook_ids())
@pytest.mark.slow
def test_changing_the_cards_that_a_viewer_never_saw_changes_nothing(book):
    for hand in random_hands(RandomHand, book, 12):
        state = hand.state
        for viewer in (None, hand.rng.randrange(len(state.stacks))):
            seen = {at for fact in state.facts if isinstance(fact, f.Shown | f.BoardDealt) for at in fact.at}
            for deal in (fact for fact in state.facts if isinstance(fact, f.Dealt)):
                seen.update(deal.at if deal.player == viewer else deal.up)
            faces = state.pack.faces
            others = [face if at in seen else faces[at - 1] for at, face in enumerate(faces)]
            assert replayed(hand, viewer, others) == replayed(hand, viewer)


@pytest.mark.parametrize("book", rulebook_ids())
@pytest.mark.slow
def test_a_hand_full_of_mishaps_replays_to_its_stacks_with_every_ruling(book):
    for hand in random_hands(LiveHand, book, 15):
        state, replay = hand.state, replayed(hand)
        assert [place.stack for place in replay.frames[-1].places] == list(map(state.sign.text, state.holdings()))
        cited = {remark.clause for frame in replay.frames for remark in frame.said}
        assert {fact.clause for fact in state.facts if isinstance(fact, f.Ruled)} <= cited
