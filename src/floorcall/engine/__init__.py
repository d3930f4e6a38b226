"""One hand of poker: deal, betting, draw, pots, showdown, commission, and each viewer's view.

`start` makes a `State`, and `apply` takes steps on it and returns the facts that they produce. The engine does no I/O
and draws no randomness of its own. Read `flow` first.
"""

from floorcall.engine import card_repairs, facts, hand_repairs
from floorcall.engine.commentary import Remark, commentary, results
from floorcall.engine.commission import assess, commission_in_words
from floorcall.engine.dealer import dealer_step
from floorcall.engine.dealing import owed
from floorcall.engine.facts import Fact, outcome
from floorcall.engine.flow import advance, start
from floorcall.engine.forced_bets import check_players, forced_bets, least_stack, posting_order
from floorcall.engine.hand import Hand
from floorcall.engine.objections import choices, out_of_turn, why_not
from floorcall.engine.pots import make_pots
from floorcall.engine.showdown import can_win, locate, still_to_show
from floorcall.engine.state import Move, Options, State, StatedCommission
from floorcall.engine.steps import Act, Deal, Identify, Kill, Muck, Show, Shuffle, Step, apply
from floorcall.engine.view import CardView, Onlooker, PlayerView, View, history_of, view_of, view_with_history

__all__ = [
    "Act",
    "CardView",
    "Deal",
    "Fact",
    "Hand",
    "Identify",
    "Kill",
    "Move",
    "Muck",
    "Onlooker",
    "Options",
    "PlayerView",
    "Remark",
    "Show",
    "Shuffle",
    "State",
    "StatedCommission",
    "Step",
    "View",
    "advance",
    "apply",
    "assess",
    "can_win",
    "card_repairs",
    "check_players",
    "choices",
    "commentary",
    "commission_in_words",
    "dealer_step",
    "facts",
    "forced_bets",
    "hand_repairs",
    "history_of",
    "least_stack",
    "locate",
    "make_pots",
    "out_of_turn",
    "outcome",
    "owed",
    "posting_order",
    "results",
    "start",
    "still_to_show",
    "view_of",
    "view_with_history",
    "why_not",
]
