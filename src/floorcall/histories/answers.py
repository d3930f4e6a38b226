"""A replay as `floorcall replay --json` prints it. Amounts are in the file's own units."""

from typing import Any

from msgspec.structs import asdict

from floorcall.engine import State
from floorcall.histories.recorded import UNKNOWN_STACK, UnreadableHand
from floorcall.histories.replay import ReplayedHand


def answer(outcome: ReplayedHand | UnreadableHand) -> dict[str, Any]:
    if isinstance(outcome, UnreadableHand):
        blank: dict[str, Any] = {"players": [], "stacks": [], "commission": 0, "rulings": []}
        blank |= {"agrees": None, "notes": []}
        said = {"notes": [outcome.error]} if outcome.cancelled else {"error": outcome.error}
        return {"hand": outcome.number, "status": outcome.status} | blank | said
    hand, state = outcome.hand, outcome.state
    dollar = 10 ** hand.sign["decimals"]
    stacks = state.holdings() if state else hand.stacks
    taken = sum(hand.stacks) - sum(stacks) if state and state.phase == "over" else state.fees if state else 0
    fields: dict[str, Any] = {
        "hand": hand.number,
        "status": outcome.status,
        "players": hand.players,
        "stacks": [
            None if before == UNKNOWN_STACK else _number(after, dollar)
            for before, after in zip(hand.stacks, stacks, strict=True)
        ],
        "commission": _number(taken, dollar),
    }
    if outcome.illegal:
        fields["illegal"] = asdict(outcome.illegal)
    elif outcome.status == "complete":
        fields["net"] = [_number(after - before, dollar) for before, after in zip(hand.stacks, stacks, strict=True)]
    elif state and outcome.status == "in-play":
        fields["bets"] = [_number(bet, dollar) for bet in state.bets]
        fields["next"] = _next(outcome, state)
    return fields | {"rulings": list(map(asdict, outcome.rulings)), "agrees": outcome.agrees, "notes": outcome.notes}


def _next(outcome: ReplayedHand, state: State) -> dict[str, Any] | None:
    options, dollar = state.options, state.sign.dollar
    if options is None:
        return None
    least, most = (options.min_to, options.max_to) if "raise" in options.can else (None, None)
    if outcome.hand.stacks[options.player] == UNKNOWN_STACK and state.sign.limit == "no-limit":
        most = None
    return {
        "player": f"p{options.player + 1}",
        "can": list(options.can),
        "call": _number(options.call, dollar),
        "min_to": least and _number(least, dollar),
        "max_to": most and _number(most, dollar),
    }


def _number(chips: int, dollar: int) -> int | float:
    return chips // dollar if chips % dollar == 0 else chips / dollar
