"""Write a hand in either format. Whatever could have lost something on the way is read back and replayed first."""

import io
import re
from decimal import Decimal
from enum import StrEnum

from msgspec.structs import replace

from floorcall.engine import Fact, State, outcome
from floorcall.engine import facts as f
from floorcall.histories.comparison import stated_result
from floorcall.histories.formats import read_hands
from floorcall.histories.phh.writer import Value, write_phh
from floorcall.histories.played import PlayedHand
from floorcall.histories.pokerstars import write_pokerstars
from floorcall.histories.recorded import Inexpressible, RecordedHand, UnreadableHand
from floorcall.histories.replay import ReplayedHand, replay
from floorcall.inputs import BadInput, from_chips


class Format(StrEnum):
    PHH = "phh"
    POKERSTARS = "pokerstars"


def write_hand(hand: PlayedHand, format: Format, key: int) -> str:
    """The `key`th hand of a file. Raises `Inexpressible`."""
    return _as_phh(hand, key, {}) if format == Format.PHH else _as_pokerstars(hand, key)


def convert(replayed: ReplayedHand, format: Format, key: int) -> str:
    """A hand that was read from a file, with the result that the file states. Raises `Inexpressible`."""
    hand, state = replayed.hand, replayed.state
    if state is None or replayed.illegal:
        raise Inexpressible("Only a legal hand can be converted.")
    played = PlayedHand(state.terms, state.posts, state.facts, state.pack.faces, hand.players, hand.occasion)
    if format == Format.POKERSTARS:
        if replayed.agrees is False:
            raise Inexpressible(f"Its stated result is not the engine's. {' '.join(replayed.notes)}")
        return _as_pokerstars(replace(played, facts=_paid_as_stated(hand, state)), key, hand.cap)
    text = _as_phh(played, key, _stated(hand, state.sign.decimals))
    again = _read_back(text)
    if not again.state or (again.status, _gains(again.state)) != (replayed.status, _gains(state)):
        raise Inexpressible("Written as PHH, it would not come to the same result.")
    return text


def _as_phh(hand: PlayedHand, key: int, stated: dict[str, Value]) -> str:
    occasion, number = hand.occasion, hand.occasion.number or ""
    whole = re.fullmatch("[1-9][0-9]{0,17}", number)  # which a TOML integer holds, and gives back unchanged
    details: dict[str, Value] = {
        "hand": int(number) if whole else number,
        "table": occasion.table,
        "seat_count": occasion.seat_count,
        "seats": occasion.seats,
        "players": hand.names,
        "currency": occasion.currency,
    }
    if began := occasion.began:
        details |= {"year": began.year, "month": began.month, "day": began.day, "time": began.time()}
        details["time_zone" if occasion.zone == "UTC" else "time_zone_abbreviation"] = occasion.zone
    details = {name: value for name, value in details.items() if value} | stated
    return write_phh(key, hand.terms, hand.posts, hand.facts, hand.faces, details, hand.reports)


def _stated(hand: RecordedHand, decimals: int) -> dict[str, Value]:
    fields: dict[str, Value] = {}
    if hand.cap:
        fields["_cap"] = from_chips(hand.cap, decimals)
    if hand.commission:
        fields["_rake"] = from_chips(hand.commission.total, decimals)
        if hand.commission.total and len(hand.commission.pots_left) > 1:
            fields["_pots"] = [from_chips(pot, decimals) for pot in hand.commission.pots_left]
    for name, amounts in (("finishing_stacks", hand.finishing_stacks), ("winnings", hand.winnings)):
        if amounts:
            fields[name] = [amount if amount.is_finite() else float(amount) for amount in amounts]
    return fields


def _as_pokerstars(hand: PlayedHand, key: int, cap: int = 0) -> str:
    number = hand.occasion.number or ""
    occasion = replace(hand.occasion, number=number if number.isascii() and number.isdigit() else str(key))
    text = write_pokerstars(replace(hand, occasion=occasion), cap)
    again = _read_back(text)
    # The format names no rulebook, so its readers take the hand to be an ordinary one.
    if again.illegal or not again.agrees or sorted(again.hand.players) != sorted(hand.names):
        why = again.illegal.message if again.illegal else " ".join(again.notes)
        raise Inexpressible(f"As PokerStars text it would be read by ordinary rules, and come out differently. {why}")
    return text


def _paid_as_stated(hand: RecordedHand, state: State) -> list[Fact]:
    """A file that agrees may still give an odd chip to another winner, or leave its commission unsaid."""
    facts, ended = list(state.facts), outcome(state.facts)
    if not (result := stated_result(hand, state)) or not isinstance(ended, f.Ended):
        return facts
    gaps = [amount * state.sign.dollar - chips for amount, chips in zip(result.stated, result.ours, strict=True)]
    if any(gap % 1 for gap in gaps):
        raise Inexpressible("Its stated result splits a chip.")
    owed = dict(enumerate(map(int, gaps)))
    for index, fact in enumerate(facts):
        if isinstance(fact, f.Awarded):
            gap = max(owed[fact.player], -fact.amount)
            facts[index], owed[fact.player] = replace(fact, amount=fact.amount + gap), owed[fact.player] - gap
        elif fact is ended:
            facts[index] = replace(ended, commission=ended.commission - int(sum(gaps)))
    return facts


def _read_back(text: str) -> ReplayedHand:
    try:
        hand, *others = read_hands(io.StringIO(text))
    except BadInput as error:
        raise Inexpressible(f"It could not be read back: {error}") from None
    if isinstance(hand, UnreadableHand) or others:
        raise Inexpressible(f"It could not be read back. {hand.error if isinstance(hand, UnreadableHand) else ''}")
    return replay(hand)


def _gains(state: State) -> list[Decimal]:
    """Unlike stacks, these are known whatever the size of the chips."""
    return [
        from_chips(now - was, state.sign.decimals) for was, now in zip(state.starting, state.holdings(), strict=True)
    ]
