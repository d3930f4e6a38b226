"""Help in planning an event: how long it will take, levels for a wanted length, and prizes for a field.

The timings rest on a director's rule of thumb: play ends at about the level where all the chips would pay for fourteen
rounds of the table. That is some twenty big blinds, or thirty-five with a big blind ante.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain, count, islice, takewhile
from math import ceil, gcd
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from floorcall.rulebooks import IllegalSign, Refusal, usual_stakes
from floorcall.tournaments.conditions.terms import MOST_LEVELS, Conditions, Level, level_sign
from floorcall.tournaments.shares import share_out

Antes = Literal["ante", "big_blind_ante"]

_LAST_ROUNDS = 14
_MINUTES_A_HAND = {"online": 0.75, "console": 2, "unfollowed": 2}
_ANTES_A_ROUND = 5  # tables are short by the end
_RE_ENTRIES, _REBUYS, _ADD_ONS = 0.15, 0.6, 0.7  # expected of each entrant, where they are offered

_SMALL_BLINDS = (10, 15, 20, 25, 30, 40, 50, 60, 80)  # in each power of ten
_DENOMINATIONS = (5, 25, 100, 500, 1000, 5000, 25_000, 100_000, 500_000, 1_000_000)
_LEVEL_MINUTES = (3, 5, 8, 10, 12, 15, 20, 25, 30, 40, 45, 60, 75, 90, 120)
_USUAL_DEPTH, _GREATEST_DEPTH = 100, 400  # of a starting stack, in big blinds
_SPARE_LEVELS = 5
_BREAK_MINUTES, _MINUTES_BETWEEN_BREAKS = 10, 100

_SHORTEST_MINUTES, _LONGEST_HOURS = 20, 48
_LENGTH = re.compile(
    r"(\d{1,3}(?:[.,]\d{1,2})?)(?:(?::|h|hrs?|hours?)(?:(\d\d?)(?:m|mins?|minutes)?)?)?|(\d{1,4})(?:m|mins?|minutes)"
)

_ENTRIES_A_PRIZE = 6
_MOST_SHARES = 100


class Estimate(Struct, frozen=True):
    minutes: int  # breaks included, but not the waits between sessions
    level: int  # in which play should end
    levels_run_out: bool  # the last level is too low to end it, so it could take much longer

    def __str__(self) -> str:
        if self.levels_run_out:
            return f"over {hours_and_minutes(self.minutes)}: the last level is too low to end it"
        return f"about {hours_and_minutes(self.minutes)}, ending near level {self.level}"


def hours_and_minutes(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    return " ".join([f"{hours} h"] * bool(hours) + [f"{rest} min"] * bool(rest or not hours))


def wanted_minutes(typed: str) -> int:
    """Read a length such as "4", "4.5 hours", "4h30", "4:30" or "90 min". A bare number is hours."""
    found = _LENGTH.fullmatch("".join(typed.lower().split()))
    hours, rest, only_minutes = found.groups("0") if found else "000"
    minutes = round(60 * float(hours.replace(",", "."))) + int(rest) + int(only_minutes)
    if not _SHORTEST_MINUTES <= minutes <= 60 * _LONGEST_HOURS:
        limits = f"from {_SHORTEST_MINUTES} minutes to {_LONGEST_HOURS} hours"
        raise Refusal("length", f"Give a length {limits}, such as 4h, 3:30 or 90m, not {typed[:20]!r}.")
    return minutes


def estimate(conditions: Conditions, entrants: int) -> Estimate:
    """How long the whole event should take."""
    stack = conditions.entry.chips
    if conditions.bracket:
        match = _play(conditions, 2 * stack)
        return replace(match, minutes=match.minutes * _matches(conditions, entrants))
    heats = conditions.heats
    parts: list[Estimate] = []
    qualified = 0
    for session in conditions.all_sessions:
        if session.kind == "heat":
            players = ceil(entrants / heats)
        else:
            players = qualified if session.kind == "final" and heats else max(entrants - qualified, 0)
        chips = players * (session.chips or stack)
        if session.kind == "heat" or not heats:
            chips += players * _bought_later(conditions)
        advancing = 1
        if session.kind != "final":
            advancing = min(players, session.advance * (ceil(players / conditions.seats) if session.per_table else 1))
            qualified += advancing
        most = session.minutes or session.hands * _MINUTES_A_HAND[conditions.dealing]
        parts.append(_play(conditions, chips // max(advancing, 1), most))
    return Estimate(sum(part.minutes for part in parts), parts[-1].level, any(part.levels_run_out for part in parts))


def _matches(conditions: Conditions, entrants: int) -> int:
    """One after another, since each round waits for its longest contest."""
    return (entrants - 1).bit_length() * conditions.bracket.best_of if conditions.bracket else 1


def _bought_later(conditions: Conditions) -> int:
    entry, rebuy, add_on = conditions.entry, conditions.rebuy, conditions.add_on
    chips = _RE_ENTRIES * entry.chips if entry.re_entries else 0
    return round(chips + (_REBUYS * rebuy.chips if rebuy else 0) + (_ADD_ONS * add_on.chips if add_on else 0))


def _play(conditions: Conditions, chips: int, most_minutes: float = 0) -> Estimate:
    played = breaks = 0.0
    for number, level in enumerate(conditions.levels, start=1):
        played += level.minutes or level.hands * _MINUTES_A_HAND[conditions.dealing]
        if 0 < most_minutes <= played:
            return Estimate(round(most_minutes + breaks), number, False)
        if _ends(level, chips):
            return Estimate(round(played + breaks), number, False)
        breaks += level.break_minutes
    return Estimate(round((most_minutes or played) + breaks), len(conditions.levels), not most_minutes)


def _ends(level: Level, chips: int) -> bool:
    forced = sum(level.blinds) + level.big_blind_ante + level.bring_in + _ANTES_A_ROUND * level.ante
    return chips <= _LAST_ROUNDS * max(forced, level.min_bet)


def suggest_levels(
    conditions: Conditions, entrants: int, minutes: int, level_minutes: int = 0, *, antes: Antes | None = None
) -> tuple[Level, ...]:
    """Levels, with breaks and colour-ups, for the event to last `minutes`. Those that it has now are ignored.

    Where there are heats, the length is that of one played to a winner. `antes` is the kind preferred.
    """
    players = 2 if conditions.bracket else ceil(entrants / max(conditions.heats, 1))
    chips = players * (conditions.entry.chips + _bought_later(conditions))
    minutes //= _matches(conditions, entrants)
    playing = max(minutes - _BREAK_MINUTES * ((minutes - 1) // (_MINUTES_BETWEEN_BREAKS + _BREAK_MINUTES)), 1)

    stakes = _stakes(conditions, antes)
    blinds = list(takewhile(lambda blind: not _ends(stakes(blind), chips), _small_blinds(conditions.chip)))
    ladder = list(islice(_small_blinds(conditions.chip), len(blinds) + 1 + 2 * _SPARE_LEVELS))
    last = len(blinds)

    def opening(depth: int) -> int:
        return max((rung for rung in range(last + 1) if 2 * ladder[rung] * depth <= conditions.entry.chips), default=0)

    first = opening(_USUAL_DEPTH)
    level_minutes = level_minutes or next((n for n in _LEVEL_MINUTES if n * (last - first + 1) >= playing), 120)
    wanted = max(round(playing / level_minutes), 2)
    if wanted + _SPARE_LEVELS > MOST_LEVELS:
        raise Refusal("levels", f"That would take over {MOST_LEVELS} levels. Make each one longer.")
    first = max(min(first, last + 1 - wanted), opening(_GREATEST_DEPTH))
    rungs = [first + (last - first) * step // (wanted - 1) for step in range(wanted)]
    rungs += range(last + 2, len(ladder), 2)
    levels = [replace(stakes(ladder[rung]), minutes=level_minutes) for rung in rungs]
    return _with_breaks(conditions, levels)


def _small_blinds(chip: int) -> Iterator[int]:
    """The round amounts that such chips can make, for ever."""
    unit = 1 if 10**12 % chip == 0 else chip
    for power in count():
        for tenths in _SMALL_BLINDS:
            amount, part = divmod(tenths * 10**power * unit, 10)
            if not part and amount % chip == 0:
                yield amount


def _stakes(conditions: Conditions, antes: Antes | None) -> Callable[[int], Level]:
    """What makes a level of the game's stakes from a small blind, or from an ante in a game without blinds."""
    usual = Level(**usual_stakes(conditions.rulebook, conditions.game, conditions.limit))

    def plain(small: int) -> Level:
        return Level(
            blinds=tuple(small * blind for blind in usual.blinds),
            ante=small * usual.ante,
            bring_in=small * usual.bring_in,
            min_bet=0 if usual.blinds else small * usual.min_bet,
            max_bet=small * usual.max_bet,
        )

    def from_big_blind(small: int) -> Level:
        return replace(plain(small), big_blind_ante=small * usual.blinds[-1])

    def from_each(small: int) -> Level:
        round_antes = takewhile(lambda ante: 4 * ante <= small, _small_blinds(conditions.chip))
        return replace(plain(small), ante=max(round_antes, default=0))

    def check(stakes: Callable[[int], Level]) -> Callable[[int], Level]:
        level_sign(replace(conditions, levels=(stakes(100 * conditions.chip),)), 1)
        return stakes

    if antes and usual.blinds and not usual.ante:
        for stakes in (from_each, from_big_blind) if antes == "ante" else (from_big_blind, from_each):
            with suppress(IllegalSign):
                return check(stakes)
    return check(plain)


def _with_breaks(conditions: Conditions, levels: list[Level]) -> tuple[Level, ...]:
    """At each break, the chips that no later level or purchase needs are coloured up."""
    entry, rebuy, add_on = conditions.entry, conditions.rebuy, conditions.add_on
    handed_out = [
        (entry.late_until_level, entry.chips),
        *((each.level, each.chips) for each in conditions.special_rounds),
    ]
    handed_out += [(rebuy.until_level, rebuy.chips)] if rebuy else []
    handed_out += [(add_on.level, add_on.chips)] if add_on else []
    chip, every = conditions.chip, max(round(_MINUTES_BETWEEN_BREAKS / levels[0].minutes), 1)
    for number in range(every, len(levels), every):
        later = [(*level.blinds, level.ante, level.bring_in, level.min_bet) for level in levels[number:]]
        needed = gcd(*chain(*later), *(chips for until, chips in handed_out if until >= number))
        larger = max((each for each in _DENOMINATIONS if each > chip and each % chip == needed % each == 0), default=0)
        levels[number - 1] = replace(levels[number - 1], break_minutes=_BREAK_MINUTES, colour_up=larger)
        chip = larger or chip
    return tuple(levels)


def suggest_prizes(entries: int, pool_cents: int, unit_cents: int = 100, places: int = 0) -> tuple[int, ...]:
    """Descending, in round sums, and totalling the pool. One entry in six is paid, unless `places` says otherwise."""
    usual = max(ceil(entries / _ENTRIES_A_PRIZE), 1 + (entries > 4) + (entries > 9))
    places = min(places or usual, max(entries, 1))
    while places > 1 and _shares(pool_cents, places)[-1] < unit_cents:
        places = places * 9 // 10
    shares = _shares(pool_cents, places)
    step = unit_cents * next((times for times in (100, 10, 5) if 20 * times * unit_cents <= shares[-1]), 1)
    return tuple(share_out(pool_cents, shares, step)) if pool_cents else ()


def suggest_percents(entries: int, places: int = 0) -> tuple[float, ...]:
    """The same list as shares of any pool, for conditions that state the prizes beforehand."""
    hundredths = suggest_prizes(min(entries, _MOST_SHARES * _ENTRIES_A_PRIZE), 100_00, 5, places)
    return tuple(each / 100 for each in hundredths)


def _shares(pool: int, places: int) -> list[float]:
    """Two places share 62 to 38, three 49, 30 and 21, and the winner of nine takes 29 in the hundred."""
    weights = [1 / (place + 0.5) for place in range(1, places + 1)]
    whole = sum(weights)
    return [pool * weight / whole for weight in weights]
