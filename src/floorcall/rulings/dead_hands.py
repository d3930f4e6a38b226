"""Hands that lose their claim on the pot, and turns that went wrong."""

from collections.abc import Sequence

from floorcall.engine import hand_repairs
from floorcall.rulings.kinds import FIXABLE, Choices, Kind, in_play, is_dealt, not_void
from floorcall.rulings.referee import Hold, Referee
from floorcall.rulings.reports import Mishap


def _stands_unpushed(referee: Referee) -> bool:
    """Until the next hand begins, even a winner's cards can be found wanting."""
    return is_dealt(referee) and not_void(referee)


def _contested(referee: Referee) -> bool:
    return _stands_unpushed(referee) and len(referee.state.live) > 1


def _count_choices(referee: Referee, players: Sequence[int]) -> Choices:
    early = referee.misdeal_is_in_time() and referee.rules.wrong_count_early.value == "unless-fixable"
    return FIXABLE if early and len(referee.state.live) > 1 else {}


def _wrong_count(referee: Referee, mishap: Mishap) -> None:
    (player,), state, rules = mishap.players, referee.state, referee.rules
    early, survivor = rules.wrong_count_early, rules.wrong_count_survivor
    if len(state.live) == 1 and survivor.value == "void":
        referee.rule(
            survivor, "The only hand left has the wrong number of cards. The deal is void; return every wager."
        )
        hand_repairs.void(state)
    elif len(state.live) == 1:
        referee.rule(survivor, "The only hand left has the wrong number of cards, so the last to give up wins.")
        referee.kill(player)
    elif mishap.choice == "fixable":
        referee.rule(early, "Put the hand right without showing any card, and play on.", player)
    elif referee.misdeal_is_in_time() and early.value != "as-late":
        referee.misdeal(early, "a player has the wrong number of cards.")
    else:
        kill_for_wrong_count(referee, player)


def kill_for_wrong_count(referee: Referee, player: int) -> None:
    state, late = referee.state, referee.rules.wrong_count_late
    acted = player in hand_repairs.actors(state)
    refund = late.value == "refunded" or (late.value == "refunded-unless-acted" and not acted)
    chips = "its wagers go back" if refund else "its wagers stay in the pot"
    referee.rule(late, f"Has the wrong number of cards. The hand is dead, and {chips}.", player)
    hand_repairs.reopen(state)
    if refund:
        hand_repairs.refund_all(state, player)
    referee.kill(player)


def _is_saved_by_tabling(referee: Referee, player: int) -> bool:
    rule = referee.rules.tabled_hand_survives
    if saved := rule.value and player in referee.state.tabled:
        referee.rule(rule, "The hand was tabled, so it still counts.", player)
    return saved


def _dealer_mucks(referee: Referee, mishap: Mishap) -> None:
    (player,), state, rule = mishap.players, referee.state, referee.rules.mucked_by_dealer
    if _is_saved_by_tabling(referee, player):
        return
    uncalled = state.bets[player] - max(bet for other, bet in enumerate(state.bets) if other != player)
    if rule.value == "raise-returned" and uncalled > 0 and player in hand_repairs.actors(state):
        referee.rule(rule, "The hand was not protected, and is dead. Only the uncalled wager goes back.", player)
        hand_repairs.refund_bet(state, player, uncalled)
    else:
        referee.rule(rule, "The hand was not protected, and is dead. Nothing goes back.", player)
    referee.kill(player)


def _touches_muck(referee: Referee, mishap: Mishap) -> None:
    (player,) = mishap.players
    if not _is_saved_by_tabling(referee, player):
        referee.rule(referee.rules.mucked_hand, "The cards have touched the muck, so the hand is dead.", player)
        referee.collect_bring_in(player)
        referee.kill(player)


def _may_forfeit(referee: Referee) -> bool:
    """A miscall that worked has left only one hand, so this alone is possible with no contest."""
    return _stands_unpushed(referee) and "pot-forfeit" in referee.rules.breach_miscall.value


def _breach_choices(referee: Referee, players: Sequence[int]) -> Choices:
    choices, rules = {"warning": "Warn the player"}, referee.rules
    if _contested(referee):
        choices["dead"] = "Rule the hand dead"
        if "void-wager" in (*rules.any_breach.value, *rules.device_sanctions.value):
            choices["void"] = "Void the player's wagers"
    if _may_forfeit(referee):
        choices["forfeit"] = "The player miscalled on purpose, and forfeits the pot"
    return choices


def _breach(referee: Referee, mishap: Mishap) -> None:
    (player,), rule = mishap.players, referee.rules.ruled_dead
    if mishap.choice == "dead":
        referee.rule(rule, "The hand is ruled dead, and its wagers stay in the pot.", player)
        referee.kill(player)
    elif mishap.choice == "void":
        referee.rule(referee.rules.any_breach, "The player's wagers are void and go back. The hand is dead.", player)
        hand_repairs.reopen(referee.state)
        hand_repairs.refund_all(referee.state, player)
        referee.kill(player)
    elif mishap.choice == "forfeit":
        referee.rule(referee.rules.breach_miscall, "Miscalled the hand on purpose, and forfeits the pot.", player)
        referee.kill(player)
    else:
        referee.rule(rule, "Is warned, and plays on.", player)


def _agreed_split(referee: Referee, mishap: Mishap) -> None:
    referee.rule(referee.rules.agreed_split, "The pot cannot be shared by agreement. Play the hand out.")


def _acted_early(referee: Referee) -> bool:
    return referee.state.phase == "bet" and bool(referee.early or referee.early_folds)


def _prompted(referee: Referee, mishap: Mishap) -> None:
    referee.rule(referee.rules.prompted_action, "The dealer called for it, so the action out of turn is taken back.")
    for player in referee.early_folds:
        hand_repairs.revive(referee.state, player)
    referee.early, referee.early_folds = {}, []


def _skipped(referee: Referee, mishap: Mishap) -> None:
    """The player in turn stayed silent, so what was done behind them must not be changed by them."""
    rule, player = referee.rules.skipped_player, referee.state.round.waiting[0]
    if mishap.choice == "dead":
        referee.rule(rule, "Did not speak up, so the hand is dead and the action behind it binds.", player)
        referee.kill(player)
    else:
        message = "Did not speak up, so may not bet or raise, and the action behind binds."
        referee.hold(player, Hold(("fold", "check", "call"), referee.rule(rule, message, player)))


KINDS = (
    Kind(
        name="wrong-count",
        title="A player has too few or too many cards",
        group="A player's hand",
        possible=_stands_unpushed,
        rule=_wrong_count,
        players=(1, 1),
        choices=_count_choices,
    ),
    Kind(
        name="mucks",
        title="The dealer mucked a live hand",
        group="A player's hand",
        possible=_contested,
        rule=_dealer_mucks,
        players=(1, 1),
    ),
    Kind(
        name="touches-muck",
        title="A player's cards touched the muck",
        group="A player's hand",
        possible=_contested,
        rule=_touches_muck,
        players=(1, 1),
    ),
    Kind(
        name="breach",
        title="A player took advice, showed or discussed their hand, or held up the game",
        group="A player's hand",
        possible=lambda referee: _contested(referee) or _may_forfeit(referee),
        rule=_breach,
        players=(1, 1),
        choices=_breach_choices,
        discretion=True,
    ),
    Kind(
        name="agreed-split",
        title="Players agreed to share the pot",
        group="The whole hand",
        possible=lambda referee: _contested(referee) and in_play(referee),
        rule=_agreed_split,
    ),
    Kind(
        name="prompted",
        title="The dealer called on a player out of turn",
        group="Turns",
        possible=_acted_early,
        rule=_prompted,
    ),
    Kind(
        name="skipped",
        title="The skipped player said nothing while two others acted",
        group="Turns",
        possible=lambda referee: _acted_early(referee) and len(referee.early) + len(referee.early_folds) > 1,
        rule=_skipped,
        choices=lambda referee, players: {"passive": "May only check, call or fold", "dead": "Rule the hand dead"},
        discretion=True,
    ),
)
