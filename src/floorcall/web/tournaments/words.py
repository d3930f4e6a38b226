"""What a tournament's screens say, whether for the staff, the wall or a player."""

from collections.abc import Iterable

from floorcall.room.players.search import LONGEST_QUERY
from floorcall.tournaments.conditions.printed import ordinal
from floorcall.tournaments.conditions.terms import Level
from floorcall.tournaments.discipline import GROUNDS
from floorcall.tournaments.entrant import Entrant
from floorcall.tournaments.events import Stage
from floorcall.tournaments.tables.links import table_id
from floorcall.tournaments.views import EntrantView

_STAGES: dict[Stage, str] = {
    "entries": "Yet to start",
    "drawn": "Seats drawn",
    "playing": "In play",
    "finished": "Finished",
    "paid": "Results published",
    "cancelled": "Cancelled",
}
_LARGEST_IN_FULL = 9_999  # on the wall, where the blinds have one line


def called(entrants: Iterable[Entrant], query: str) -> list[int]:
    """Those with that number, or with every one of those words in their name, in order of name."""
    words = query[:LONGEST_QUERY].casefold().split()
    found = (
        each
        for each in entrants
        if [str(each.number)] == words or all(word in f"{each.name} {each.substitute}".casefold() for word in words)
    )
    return [each.number for each in sorted(found, key=lambda each: each.name.casefold())]


def _chips(chips: int) -> str:
    return f"{chips:,}"


def _short(chips: int) -> str:
    if chips <= _LARGEST_IN_FULL or chips % 1000:
        return _chips(chips)
    return f"{chips / 10**6:g}M" if chips >= 10**6 and not chips % 10**5 else f"{chips // 1000:,}K"


def _stakes(level: Level) -> tuple[str, str, str]:
    """What the main stakes are called, their amounts, and any others."""
    named = {
        "Blinds": level.blinds,
        "Bets": (level.min_bet, level.big_bet or level.max_bet),
        "Ante": (level.ante,),
        "Big blind ante": (level.big_blind_ante,),
        "Bring-in": (level.bring_in,),
    }
    stakes = [(name, " / ".join(_short(each) for each in chips if each)) for name, chips in named.items() if any(chips)]
    name, amounts = stakes[0] if stakes else ("Stakes", "")
    return name, amounts, " · ".join(" ".join(each) for each in stakes[1:])


def _countdown(ms: int) -> str:
    minutes, seconds = divmod(-(-ms // 1000), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}" if minutes >= 60 else f"{minutes}:{seconds:02}"


def _standing(entrant: EntrantView) -> str:
    if entrant.seat:
        return str(entrant.seat).capitalize()
    if entrant.result:
        place = f"{'equal ' * entrant.result.tied}{ordinal(entrant.result.place)}"
        return f"{'Disqualified' if entrant.result.disqualified else 'Finished'} {place}"
    if entrant.status == "entered":
        return f"Entered for {entrant.session}" if entrant.session else "Entered, with no seat yet"
    return entrant.status.capitalize()


WORDS = {
    "stages": _STAGES,
    "grounds": GROUNDS,
    "chips": _chips,
    "stakes": _stakes,
    "countdown": _countdown,
    "standing": _standing,
    "ordinal": ordinal,
    "table_id": table_id,
    "zip": zip,
}
