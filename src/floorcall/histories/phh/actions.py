"""One line of a PHH hand's `actions`: reading any, and writing those that report something for a ruling."""

import re
from collections.abc import Callable
from decimal import Decimal
from itertools import takewhile

from floorcall.cards import BadCard, format_cards, parse_cards
from floorcall.engine import Kill
from floorcall.histories.notation import read_amount, read_cards
from floorcall.histories.recorded import Line
from floorcall.inputs import BadInput
from floorcall.rulebooks import either
from floorcall.rulings import KINDS, Awards, BuysTime, Knocks, Mishap, Pushes, Report, Says, TimesOut

_PLAYER = re.compile(r"p([1-9][0-9]?)")
_CHOICE = re.compile(r"[a-z-]{4,}")


def parse_action(text: str, players: int, chips: Callable[[Decimal], int]) -> Line:
    def player(word: str) -> int:
        found = _PLAYER.fullmatch(word)
        if not found or int(found[1]) > players:
            raise BadInput(f"{word[:20]!r} is not one of the players p1 to p{players}.")
        return int(found[1]) - 1

    match text.partition("#")[0].lower().split():
        case []:
            return Line("remark")
        case ["d", "dh", who, *cards] if cards:
            return Line("hole", player(who), cards=read_cards(" ".join(cards)))
        case ["d", "db", *cards] if cards:
            return Line("board", cards=read_cards(" ".join(cards)))
        case [who, "f"]:
            return Line("fold", player(who))
        case [who, "cc"]:
            return Line("call", player(who))
        case [who, "pb"]:
            return Line("bring-in", player(who))
        case [who, "cbr", *amount] if amount:
            return Line("raise", player(who), chips(read_amount(" ".join(amount))))
        case [who, "sd", *cards]:
            return Line("discard", player(who), cards=read_cards(" ".join(cards)))
        case [who, "sm"]:
            return Line("muck", player(who))
        case [who, "sm", "-"]:
            return Line("show", player(who))
        case [who, "sm", *cards]:
            return Line("show", player(who), cards=read_cards(" ".join(cards)))
        case [who, "runs", boards] if re.fullmatch("[0-9]{1,2}", boards):
            return Line("runs", player(who), int(boards))
        case words:
            report = _report(words, player, chips)
            return Line("report", getattr(report, "player", 0), report=report)


def _report(words: list[str], player: Callable[[str], int], chips: Callable[[Decimal], int]) -> Report:
    match words:
        case [who, "says", "check" | "call" | "fold" | "all-in" as word]:
            return Says(player(who), word)
        case [who, "says", "bet" | "raise" as word, *amount]:
            return Says(player(who), word, chips(read_amount(" ".join(amount))) if amount else 0)
        case [who, "pushes", *values] if values:
            motions = [motion.split() for motion in " ".join(values).split("then")]
            if not all(motions):
                raise BadInput("Each motion needs the value of at least one chip.")
            return Pushes(player(who), tuple(tuple(chips(read_amount(chip)) for chip in motion) for motion in motions))
        case [who, "knocks"]:
            return Knocks(player(who))
        case [who, "is", "absent"]:
            return Kill(player(who))
        case [who, "times", "out"]:
            return TimesOut(player(who))
        case [who, "times", "out", "on", "the", "shot", "clock"]:
            return TimesOut(player(who), shot_clock=True)
        case [who, "buys", "time"]:
            return BuysTime(player(who))
        case ["d", "awards", *names] if names:
            high, _, low = " ".join(names).partition("low")
            return Awards(tuple(map(player, high.split())), tuple(map(player, low.split())))
        case ["d", kind, *rest] if kind in KINDS:
            names = list(takewhile(lambda word: word.startswith("p") and word[1:].isdigit(), rest))
            cards = rest[len(names) :]
            choice = cards.pop() if cards and _CHOICE.fullmatch(cards[-1]) and not _are_cards(cards[-1]) else ""
            return Mishap(kind, tuple(map(player, names)), read_cards(" ".join(cards)), choice)
        case ["d", kind, *_] if kind not in ("dh", "db", "awards"):
            raise BadInput(f"The dealer has no such action. Use {either(['dh', 'db', 'awards', *KINDS])}.")
    raise BadInput("It is not an action that PHH has.")


def report_line(report: Report, amount: Callable[[int], object]) -> str | None:
    """None for a plain step, which PHH has its own words for."""
    match report:
        case Says(player, word, total):
            return f"p{player + 1} says {word} {amount(total) if total and word in ('bet', 'raise') else ''}".rstrip()
        case Pushes(player, motions):
            return f"p{player + 1} pushes " + " then ".join(" ".join(str(amount(c)) for c in cs) for cs in motions)
        case Knocks(player):
            return f"p{player + 1} knocks"
        case TimesOut(player, shot_clock):
            return f"p{player + 1} times out" + " on the shot clock" * shot_clock
        case Kill(player):
            return f"p{player + 1} is absent"
        case BuysTime(player):
            return f"p{player + 1} buys time"
        case Awards(players, low):
            return " ".join(["d awards", *_names(players), *(["low", *_names(low)] if low else [])])
        case Mishap(kind, players, cards, choice):
            return " ".join(filter(None, ["d", kind, *_names(players), format_cards(cards), choice]))
    return None


def _names(players: tuple[int, ...]) -> list[str]:
    return [f"p{player + 1}" for player in players]


def _are_cards(word: str) -> bool:
    try:
        return bool(parse_cards(word))
    except BadCard:
        return False
