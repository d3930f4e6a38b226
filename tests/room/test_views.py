"""A view that reuses the last one's parts must be the view that the engine would make afresh."""

import pytest

from floorcall.engine import history_of, view_of
from floorcall.room.online import commands as c
from floorcall.room.online.requests import decide
from floorcall.room.online.view import Views
from floorcall.rulebooks import TableSign, games, usual_stakes
from tests.support.sealed_hands import SealedTable


class CheckedTable(SealedTable):
    def __init__(self, game, players, **variation):
        stakes = usual_stakes("standard", game, "no-limit")
        self.views = Views()
        super().__init__(TableSign(game=game, limit="no-limit", **stakes, **variation), players)

    def _publish(self):
        hand, state = self.table.hand, self.table.state
        for index, player in enumerate(hand.players if hand else ()):
            if self.rng.random() < 0.7:  # a slow reader skips views
                afresh = view_of(hand.terms, hand.facts, hand.faces, index, state and state.options)
                afresh.history = history_of(state, index) if afresh.options else None
                assert self.views.of(self.table, player).hand.cards == afresh
        return super()._publish()


@pytest.mark.parametrize("game", games())
def test_each_player_sees_what_the_engine_shows_them_in_every_game(game):
    CheckedTable(game, 4).play().play(fold=0.2).play(fold=0.1, shove=0.2)


def test_each_player_sees_what_they_make_on_every_board():
    table = CheckedTable("holdem", 2, boards=3).play(shove=1).table
    assert len(Views().of(table, "p0").hand.cards.boards) == 3


def test_cards_shown_after_a_hand_are_face_up_to_their_owner_too():
    played = CheckedTable("holdem", 2).play(fold=1)
    decide(played.table, "p0", c.Show(1), played.source)
    for viewer in ("p0", "p1", None):
        cards = played.views.of(played.table, viewer).hand.cards.players[played.table.hand.players.index("p0")].cards
        assert [(card.up, card.face is not None) for card in cards] == [(True, True)] * 2
