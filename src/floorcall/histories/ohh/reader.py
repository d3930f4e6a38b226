"""Translate Open Hand History into recorded hands. Its amounts are what an action adds, even for a "Raise"."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from decimal import Decimal

import msgspec

from floorcall.histories.notation import Cards, read_cards
from floorcall.histories.ohh.fields import Action, CardList, Fields, Id
from floorcall.histories.recorded import LONGEST_HAND, RecordedHand, UnreadableHand
from floorcall.histories.transcript import Post, Transcript, amount
from floorcall.inputs import LARGEST_AMOUNT, BadInput, check_undamaged, parse_amount
from floorcall.rulebooks import Award, Limit, either

_KEY = re.compile(r'"ohh"\s*:')
_NUMBER = re.compile(r'"game_number"\s*:\s*"?([^",}\s]{1,40})')
_WHOLE = re.compile(r"([0-9]{1,15})\.0+")
_AMOUNTS = {"amount", "starting_stack", "win_amount", "rake", "jackpot", "big_blind_amount", "bet_cap"}


def _with_typed_amounts(fields: dict[str, object]) -> dict[str, object]:
    """Such as "$1,000". What is no amount is left for the check of types, which says where it is."""
    for name in _AMOUNTS & fields.keys():
        if isinstance(text := fields[name], str):
            with suppress(BadInput):
                fields[name] = parse_amount(text)
    return fields


_DECODER = json.JSONDecoder(
    object_hook=_with_typed_amounts,
    parse_float=lambda text: int(whole[1]) if (whole := _WHOLE.fullmatch(text)) else Decimal(text),
)

_GAMES: dict[str, tuple[str, Award]] = {
    "holdem": ("holdem", "high"),
    "omaha": ("omaha", "high"),
    "omahahilo": ("omaha", "high-low-8"),
}
_LIMITS: dict[str, Limit] = {"NL": "no-limit", "PL": "pot-limit", "FL": "fixed-limit"}
_POSTS: dict[str, Post] = {
    "post ante": "ante",
    "post sb": "small",
    "post bb": "big",
    "straddle": "straddle",
    "post dead": "dead",
    "post extra blind": "post",
}
_OUTSIDE_THE_HAND = ("added chips", "sits down", "stands up", "payout", "player adjustment")


def is_ohh(line: str) -> bool:
    return line.lstrip().startswith(("{", "[", '"ohh"')) and bool(_KEY.search(line))


def read_ohh(lines: Iterable[str]) -> Iterator[RecordedHand | UnreadableHand]:
    for line, text in _objects(lines):
        number = _NUMBER.search(text)
        hand = Transcript(number[1] if number else None, line)
        try:
            yield _translate(_parse(text, hand), hand)
        except BadInput as error:
            yield hand.unreadable(error)


def _objects(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """What follows each "ohh" key, so that one damaged hand stops no other however the file is laid out."""
    first, parts, size = 0, list[str](), 0
    for number, line in enumerate(lines, start=1):
        for index, part in enumerate(_KEY.split(line)):
            if index:
                if first:
                    yield first, "".join(parts)
                first, parts, size = number, [], 0
            if size <= LONGEST_HAND:
                parts.append(part)
                size += len(part)
    if first:
        yield first, "".join(parts)


def _parse(text: str, hand: Transcript) -> Fields:
    try:
        value, _ = _DECODER.raw_decode(text[:LONGEST_HAND], len(text) - len(text.lstrip()))
        fields = msgspec.convert(value, Fields, strict=False)
        msgspec.json.encode(fields)  # which fails on half of a surrogate pair
        return fields
    except UnicodeError:
        raise BadInput("It has a \\u escape that is not a whole character.") from None
    except msgspec.ValidationError as error:
        raise BadInput(f"{str(error).replace('$.', '')}.") from None
    except json.JSONDecodeError as error:
        if len(text) > LONGEST_HAND:
            raise BadInput(f"The hand is longer than {LONGEST_HAND:,} characters.") from None
        hand.line += error.lineno - 1
        check_undamaged(text[: error.pos + 1])
        raise BadInput(f"It is not valid JSON: {error.msg.removesuffix(' at')}.") from None
    except (RecursionError, ValueError, ArithmeticError):
        raise BadInput("It is nested too deeply, or has a number that is too long.") from None


def _translate(fields: Fields, hand: Transcript) -> RecordedHand:
    _read_table(fields, hand)
    names: dict[Id | None, str] = {each.id: each.name.strip() or f"Seat {each.seat}" for each in fields.players}
    if len(names) < len(fields.players):
        raise BadInput("Two players have the same id.")
    for player in fields.players:
        stack = _amount(player.starting_stack)
        hand.seat(player.seat, names[player.id], stack, sitting_out=bool(player.is_sitting_out) or not stack)

    def name_of(player: Id | None) -> str:
        if player not in names:
            raise BadInput(f"No player has the id {str(player)[:20]}.")
        return names[player]

    runs: Counter[str] = Counter()  # a street that comes again is on the next board
    for played in fields.rounds:
        street = played.street.lower()
        if street in ("flop", "turn", "river"):
            faces = _cards(played.cards)
            hand.board(faces[-1:] if street != "flop" and len(faces) > 3 else faces, runs[street])
            runs[street] += 1
        elif street not in ("preflop", "showdown"):
            raise BadInput(f"There is no street {played.street[:20]!r}.")
        for action in played.actions:
            if action.action.strip().lower() not in _OUTSIDE_THE_HAND:
                _act(action, name_of(action.player_id), hand)

    for pot in fields.pots:
        for win in pot.player_wins:
            hand.collect(name_of(win.player_id), _amount(win.win_amount))
        hand.pots.append(sum(_amount(win.win_amount) for win in pot.player_wins))
        hand.finished, hand.rake = True, (hand.rake or 0) + _amount(pot.rake) + _amount(pot.jackpot)
    return hand.hand(names.get(fields.hero_player_id))


def _read_table(fields: Fields, hand: Transcript) -> None:
    table, occasion = hand.table, hand.occasion
    if fields.game_type.lower() not in _GAMES:
        known = "Holdem, Omaha and OmahaHiLo, for the format has no bring-in or discard"
        raise BadInput(f"The game is {fields.game_type[:20]!r}. floorcall reads {known}.")
    if fields.bet_limit.bet_type.upper() not in _LIMITS:
        raise BadInput(f"There is no bet type {fields.bet_limit.bet_type[:20]!r}. Use {either(_LIMITS)}.")
    table.game, table.award = _GAMES[fields.game_type.lower()]
    table.limit, table.cap = _LIMITS[fields.bet_limit.bet_type.upper()], _amount(fields.bet_limit.bet_cap)
    table.min_bet, table.button = _amount(fields.big_blind_amount), fields.dealer_seat or None
    table.tournament, table.bomb_pot = bool(fields.tournament), "Bomb_Pot" in (fields.flags or ())
    if any(player.seat == 0 for player in fields.players):
        table.button = fields.dealer_seat
    occasion.table, occasion.seat_count = fields.table_name or "", fields.table_size or 0
    if not fields.tournament and re.fullmatch("[A-Z]{3}", fields.currency or ""):
        occasion.currency = fields.currency or ""
    with suppress(ValueError, OverflowError):  # a date decides nothing
        began = datetime.fromisoformat(fields.start_date_utc or "")
        occasion.began, occasion.zone = (began.astimezone(UTC) if began.tzinfo else began).replace(tzinfo=None), "UTC"


def _act(action: Action, name: str, hand: Transcript) -> None:
    chips = _amount(action.amount)
    match action.action.strip().lower():
        case "post bb" if hand.has_posted("big"):
            hand.post(name, "post", chips)
        case "post sb" if hand.has_posted("small"):
            hand.post(name, "dead", chips)
        case kind if kind in _POSTS:
            hand.post(name, _POSTS[kind], chips)
        case "dealt cards":
            hand.deal(name, _cards(action.cards))
        case "shows cards":
            hand.show(name, _cards(action.cards))
        case "mucks cards":
            hand.reveal(name, _cards(action.cards))
            hand.muck(name)
        case "fold":
            hand.fold(name)
        case "check":
            hand.check(name)
        case "call":
            hand.call(name, chips)
        case "bet" | "raise":
            hand.raise_to(name, hand.bet_of(name) + chips)
        case _:
            raise BadInput(f"floorcall cannot replay the action {action.action[:30]!r}.")


def _amount(value: Decimal | None) -> int:
    """Writers that count in binary fractions leave dust, as in 0.30000000000000004."""
    if value is None:
        return 0
    if not value.is_finite() or not 0 <= value <= LARGEST_AMOUNT:
        raise BadInput(f"{str(value)[:30]} is not an amount from 0 to {LARGEST_AMOUNT:,}.")
    return amount(f"{value.copy_abs():.8f}")


def _cards(value: CardList) -> Cards:
    return read_cards(value if isinstance(value, str) else " ".join(value or ()))
