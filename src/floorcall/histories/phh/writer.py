"""Write a hand as PHH: plain PHH wherever that says enough, so that other tools read it."""

import json
import math
from collections.abc import Iterator, Mapping, Sequence
from datetime import time
from decimal import Decimal
from itertools import islice

from floorcall.cards import Card, format_cards
from floorcall.engine import Act, Deal, Fact, Kill, outcome, posting_order
from floorcall.engine import facts as f
from floorcall.histories.notation import written_amount
from floorcall.histories.phh.actions import report_line
from floorcall.histories.phh.fields import CHARGED_AMOUNTS, SWITCHES
from floorcall.histories.phh.variants import VARIANTS, Variant
from floorcall.histories.recorded import UNKNOWN_STACK
from floorcall.rulebooks import Sign, Terms, rulebook, rules_for
from floorcall.rulings import Report

Value = str | int | float | Decimal | time | Sequence["Value"] | Mapping[str, "Value"]
Faces = Sequence[Card | None]  # by position
Script = Sequence[Fact | str]  # what to tell, some of it already as lines

_DECISIONS = (f.Posted, f.Folded, f.Checked, f.Called, f.Raised, f.Discarded, f.Shown, f.Mucked)


def write_phh(
    key: int,
    terms: Terms,
    posts: Sequence[f.Posted],
    facts: Sequence[Fact],
    faces: Faces,
    details: Mapping[str, Value] | None = None,
    reports: Sequence[tuple[Report, Sequence[Fact]]] = (),
) -> str:
    """One section of a `.phhs` file. `details` are PHH's optional fields, such as `players`.

    A hand from a live table is told by its `reports`, each with the facts that it produced.
    """
    sign = terms.sign
    stacks = next(fact.stacks for fact in facts if isinstance(fact, f.Started))
    script = list(_script(sign, reports)) if reports else facts
    fields = _game(terms, len(stacks), script, capped="_cap" in (details or ()))
    fields |= _forced_bets(terms, len(stacks), posts) | _stakes(sign)
    fields["starting_stacks"] = _stacks(sign, stacks, stacks)
    fields["actions"] = list(_actions(sign, script, faces, _seen_when_dealt(reports, faces) if reports else faces))
    fields |= details or {}
    if (ended := outcome(facts)) and not fields.keys() & {"finishing_stacks", "winnings"}:
        fields["finishing_stacks"] = _stacks(sign, stacks, ended.stacks)
    if document := rulebook(sign.rulebook).document:
        fields["_house_rules"] = document
    return f"[{key}]\n" + "".join(f"{name} = {_toml(value)}\n" for name, value in fields.items()) + "\n"


def _game(terms: Terms, players: int, facts: Script, *, capped: bool) -> dict[str, Value]:
    sign, plain = terms.sign, Sign()
    variant = Variant(sign.game, sign.limit, sign.award or "high", sign.deck)
    code = next((code for code, known in VARIANTS.items() if known == variant), None)
    fields: dict[str, Value] = {"variant": sign.game, "_limit": sign.limit, "_deck": sign.deck, "_award": variant.award}
    if code and not capped and _others_would_agree(terms, players, facts):
        fields = {"variant": code}
    return fields | {
        f"_{name}": getattr(sign, name) for name in SWITCHES if getattr(sign, name) != getattr(plain, name)
    }


def _others_would_agree(terms: Terms, players: int, facts: Script) -> bool:
    """A PHH code stands for ordinary practice. Under it, other tools would misread a hand that departs from that."""
    sign, rules = terms.sign, terms.rules
    usual = rules_for(Sign().rulebook, sign.game, deck=sign.deck)
    return (
        rules.hand_order.value == usual.hand_order.value
        and rules.bring_in.value == usual.bring_in.value
        and sign.bring_in < sign.min_bet
        and not (sign.double_board or sign.bomb_pot)
        and (players > 2 or rules.heads_up.value != "as-usual")
        and not any(isinstance(fact, str | f.Killed) for fact in facts)
        and not any(isinstance(fact, f.RunsChosen) and fact.boards > 1 for fact in facts)
    )


def _forced_bets(terms: Terms, players: int, posts: Sequence[f.Posted]) -> dict[str, Value]:
    sign, order = terms.sign, posting_order(terms, players)

    def owed(*kinds: f.PostKind) -> list[int]:
        return [sum(post.amount for post in posts if post.player == seat and post.kind in kinds) for seat in order]

    antes, blinds, straddles = owed("ante", "dead"), owed("blind", "straddle"), sum(map(bool, owed("straddle")))
    fields: dict[str, Value] = {
        "ante_trimming_status": any(owed("ante")) or not any(antes),
        "antes": [written_amount(sign, ante) for ante in antes],
    }
    if not sign.big_blind_ante and any(ante > sign.ante for ante in antes):
        fields["_dead_blinds"] = [written_amount(sign, max(0, ante - sign.ante)) for ante in antes]
    if terms.rules.blind_count.value[1]:
        with_posts = zip(blinds, owed("post"), strict=True)
        fields["blinds_or_straddles"] = [written_amount(sign, blind or -post) for blind, post in with_posts]
    if straddles != max(0, sum(map(bool, blinds)) - 2):
        fields["_straddles"] = straddles
    return fields


def _stakes(sign: Sign) -> dict[str, Value]:
    amounts = {
        "bring_in": sign.bring_in,
        "small_bet" if sign.limit == "fixed-limit" else "min_bet": sign.min_bet,
        "big_bet": sign.big_bet,
        "_max_bet": sign.max_bet,
        "_chip": sign.chip if sign.decimals or sign.chip != 1 else 0,
    }
    fields: dict[str, Value] = {name: written_amount(sign, chips) for name, chips in amounts.items() if chips}
    charges: dict[str, Value] = {"percent": sign.commission.percent}
    charges |= {name: written_amount(sign, getattr(sign.commission, name)) for name in CHARGED_AMOUNTS}
    if any(charges.values()):
        fields["_commission"] = {name: value for name, value in charges.items() if value}
    return fields


def _script(sign: Sign, reports: Sequence[tuple[Report, Sequence[Fact]]]) -> Iterator[Fact | str]:
    """What was reported, without what the rulings made of it: a replay will rule again."""
    for report, facts in reports:
        if line := report_line(report, lambda chips: written_amount(sign, chips)):
            yield line
        elif isinstance(report, Deal):
            yield from (fact for fact in facts if isinstance(fact, f.Dealt | f.BoardDealt))
        elif isinstance(report, Act) and report.move == "run":
            yield f"p{report.player + 1} runs {report.amount}"
        else:
            own = (fact for fact in facts if isinstance(fact, _DECISIONS) and getattr(fact, "kind", "") != "forfeit")
            yield from islice(own, 1)
        yield from (fact for fact in facts if isinstance(fact, f.StreetBegan))


def _seen_when_dealt(reports: Sequence[tuple[Report, Sequence[Fact]]], faces: Faces) -> Faces:
    """Down cards stay unknown until a line shows them, so that a replay knows no more than the dealer did."""
    seen: set[int] = set()
    for report, facts in reports:
        for fact in facts:
            if isinstance(report, Deal) and isinstance(fact, f.Dealt):
                seen.update(fact.up, (at for at in fact.at if faces[at] in report.faces))
    return [face if at in seen else None for at, face in enumerate(faces)]


def _actions(sign: Sign, facts: Script, faces: Faces, dealt_faces: Faces) -> Iterator[str]:
    def cards(positions: Sequence[int], known: Faces = faces) -> str:
        return format_cards(known[at] for at in positions)

    # PHH gives each player's cards for a street on one line, even where a reshuffle or a delay came between them.
    dealt: dict[int, list[int]] = {}
    folded = set[int]()
    for fact in facts:
        line = None
        match fact:
            case str():
                line = fact
            case f.Dealt(player, at):
                dealt.setdefault(player, []).extend(at)
            case f.StreetBegan():
                line = ""
            case f.BoardDealt(_, at):
                line = f"d db {cards(at)}"
            case f.Posted(player, "bring-in"):
                line = f"p{player + 1} pb"
            case f.Folded(player):
                folded.add(player)
                line = f"p{player + 1} f"
            case f.Checked(player) | f.Called(player):
                line = f"p{player + 1} cc"
            case f.Raised(player, to):
                line = f"p{player + 1} cbr {written_amount(sign, to)}"
            case f.Discarded(player, at):
                line = f"p{player + 1} sd {cards(at)}".rstrip()
            case f.RunsChosen(player, boards) if boards > 1:
                line = f"p{player + 1} runs {boards}"
            case f.Shown(player, at) if player in folded:  # other tools let only a live hand be shown
                line = f"# p{player + 1} shows {cards(at)}"
            case f.Shown(player, at):
                line = f"p{player + 1} sm {cards(at)}"
            case f.Killed(player):  # online; a live hand tells the report that killed it
                line = report_line(Kill(player), str)
            case f.Mucked(player):
                line = f"p{player + 1} sm"
        if line is not None or fact is facts[-1]:
            yield from (f"d dh p{player + 1} {cards(at, dealt_faces)}" for player, at in dealt.items())
            dealt.clear()
        if line:
            yield line


def _stacks(sign: Sign, starting: Sequence[int], stacks: Sequence[int]) -> list[Value]:
    pairs = zip(starting, stacks, strict=True)
    return [math.inf if first == UNKNOWN_STACK else written_amount(sign, stack) for first, stack in pairs]


def _toml(value: Value) -> str:
    """Each field stays on one line, as PHH's own files have it."""
    if isinstance(value, str | bool):
        return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{name} = {_toml(item)}" for name, item in value.items()) + " }"
    if isinstance(value, Sequence):
        return "[" + ", ".join(map(_toml, value)) + "]"
    return str(value)
