"""Entering what happens in a hand, and taking it back.

Cards may be skipped as they are dealt, so these see to it that none is unknown when the engine comes to read it.
"""

import re
from collections.abc import Iterable, Sequence

from floorcall.cards import Card
from floorcall.engine import Act, Deal, Fact, Identify, Kill, Remark, Show, State, Step, out_of_turn
from floorcall.engine.facts import Ruled
from floorcall.engine.state import Due
from floorcall.room.live import commands as c
from floorcall.room.live.events import Reported, StackTold, Undone
from floorcall.room.live.hand import LiveHand, heard_by
from floorcall.room.live.table import LiveTable
from floorcall.room.live.wording import put_on_record, standing
from floorcall.room.staff import StaffMember
from floorcall.room.tables.ordered_hands import dead_after_deal, ends_first_deal
from floorcall.room.typed import note
from floorcall.rulebooks import Refusal
from floorcall.rulings import KINDS, Awards, Mishap, Report, Says


def write_down(table: LiveTable, member: StaffMember, report: Report, *, joined: bool = False) -> Reported:
    hand, referee = table.following()
    first_deal_ends = ends_first_deal(referee.state, report)
    try:
        reported = heard_by(referee, report, member.id, joined)
    except Refusal as refusal:  # the engine knows the players only as p1, p2...
        names = {f"p{player + 1}": name for player, name in enumerate(hand.names)}
        message = re.sub(r"\bp\d+\b", lambda found: names.get(found[0], found[0]), refusal.message)
        raise Refusal(refusal.code, message, refusal.clause) from None
    table.record(reported)
    if first_deal_ends and table.layout.orders:
        for player in dead_after_deal(referee.state, hand.started.layout, hand.started.seats):
            table.record(heard_by(referee, Kill(player), member.id, joined=True))
    return reported


def enter(table: LiveTable, member: StaffMember, report: Report, why: str = "") -> None:
    hand, _ = table.following()
    if isinstance(report, Mishap):
        _rule_on(table, member, report, note(why))
        return
    if (player := getattr(report, "player", None)) is not None:
        check_player(hand, player)
    if isinstance(report, Says) and report.word == "all-in" and not hand.is_counted(report.player):
        raise Refusal("count-stack", f"Count what {hand.names[report.player]} has left, and enter that.")
    write_down(table, member, report)


def _rule_on(table: LiveTable, member: StaffMember, mishap: Mishap, why: str) -> None:
    (hand, referee), kind = table.following(), KINDS.get(mishap.kind)
    for player in mishap.players:
        check_player(hand, player)
    if kind and kind.discretion and not member.may("rule"):
        raise Refusal("needs-floor", "That is for a supervisor to decide. Call the floor.")
    if mishap.kind == "asks" and mishap.cards:  # the hand may come back to life, and be read against the others
        _require_known(referee.state, board_cards(referee.state))
    choices = kind.choices(referee, mishap.players) if kind and kind.possible(referee) else {}
    before = standing(hand)
    steps = rulings_in(hand.names, write_down(table, member, mishap).facts)
    chosen = choices.get(mishap.choice or next(iter(choices), ""))
    named = ", ".join([*(hand.names[player] for player in mishap.players), *filter(None, mishap.cards)])
    what = short_title(mishap.kind) + (f" ({named})" if named else "")
    after = " ".join([*(step.text for step in steps), f"{standing(hand)}."])
    why = " ".join(filter(None, [chosen and f"{chosen}.", why]))
    put_on_record(table, member, what, why, before, after, steps[0].clause if steps else None)


def short_title(kind: str) -> str:
    """Without the brackets that say what to name."""
    return KINDS[kind].title.partition(" (")[0]


def rulings_in(names: Sequence[str], facts: Iterable[Fact]) -> list[Remark]:
    return [
        Remark(fact.message if fact.player is None else f"{names[fact.player]}: {fact.message}", fact.clause)
        for fact in facts
        if isinstance(fact, Ruled)
    ]


def latest_ruling(hand: LiveHand) -> list[Remark]:
    """The steps of the last ruling on a word, a gesture or a mishap."""
    for tap in reversed(hand.taps):
        if needs_a_ruling(tap) and (steps := rulings_in(hand.names, (fact for each in tap for fact in each.facts))):
            return steps
    return []


def needs_a_ruling(tap: Sequence[Reported]) -> bool:
    return any(not isinstance(each.report, Step | Awards) for each in tap)


def up_cards(due: Due) -> int:
    return "".join(due.packets).count("u") * (len(due.players) or 1)


def board_cards(state: State) -> list[int]:
    return list(dict.fromkeys(at for board in state.boards for at in board))


def seen_cards(state: State) -> list[Card]:
    """Those that cannot come again, which leaves out any that were shuffled back."""
    pack = state.pack
    return pack.known(at for at in range(len(pack.faces)) if at not in pack.retired)


def why_cards_are_needed(state: State) -> str | None:
    """Why the up cards now due cannot be skipped."""
    if state.tabled:
        return "Hands are on their backs, so these cards decide the pot."
    if state.terms.game.opener == "up-cards" and not state.closed:
        return "The up cards decide who opens the betting."
    return None


def deal(table: LiveTable, member: StaffMember, faces: Sequence[Card]) -> None:
    state = table.following()[1].state
    if state.phase == "over":
        raise Refusal("hand-over", "The hand is over, so no more cards are dealt.", state.rules.rabbit_hunt.clause)
    if not state.due:
        raise out_of_turn(state)
    due, clause = state.due[0], state.rules.dealing.clause
    if not faces and up_cards(due) and (why := why_cards_are_needed(state)):
        raise Refusal("cards-needed", f"{why} Enter them.", clause)
    if faces and (len(faces) != up_cards(due) or not all(faces)):
        raise Refusal("wrong-count", f"Name the {up_cards(due)} cards that are dealt face up.", clause)
    seen, sides = iter(faces), "".join(due.packets) * (len(due.players) or 1)
    write_down(table, member, Deal(tuple(next(seen) if side == "u" else None for side in sides) if faces else ()))


def draw(table: LiveTable, member: StaffMember, count: int) -> None:
    """Nobody sees which cards go, so they are taken to be ones that nobody has seen."""
    state = table.following()[1].state
    if state.options is None or "discard" not in state.options.can:
        raise out_of_turn(state)
    hole = sorted(state.hole[state.options.player], key=lambda at: state.pack.faces[at] is not None)
    if not 0 <= count <= len(hole):
        raise Refusal("wrong-count", f"That hand has {len(hole)} cards.", state.rules.discarding.clause)
    write_down(table, member, Act(state.options.player, "discard", at=tuple(hole[:count])))


def name_cards(table: LiveTable, member: StaffMember, faces: dict[int, Card]) -> None:
    state = table.following()[1].state
    if not faces or not faces.keys() <= {*board_cards(state), *state.up}:
        raise Refusal("not-seen", "Only cards that lie face up can be entered.")
    write_down(table, member, Identify(tuple(faces), tuple(faces.values())))


def show_hand(table: LiveTable, member: StaffMember, player: int, faces: Sequence[Card]) -> None:
    hand, referee = table.following()
    state = referee.state
    check_player(hand, player)
    if not state.closed or player not in state.live:
        raise out_of_turn(state)
    _require_known(state, board_cards(state))
    unknown = tuple(at for at in state.hole[player] if state.pack.faces[at] is None)
    if len(faces) != len(unknown) or not all(faces):
        raise Refusal("wrong-count", f"Name the {len(unknown)} cards not yet seen.", state.rules.best_hand.clause)
    write_down(table, member, Identify(unknown, tuple(faces)))
    write_down(table, member, Show(player), joined=True)


def tell_stack(table: LiveTable, member: StaffMember, command: c.TellStack) -> None:
    (hand, referee), player = table.following(), command.player
    check_player(hand, player)
    if not hand.in_play:
        raise Refusal("hand-over", "The hand is over. Change the stack at the player's seat.")
    stacks, text = hand.stacks[:], hand.terms.sign.text
    held = referee.state.holdings()[player]
    stacks[player] += command.behind - held
    try:
        again, opening, reports = hand.run_again(stacks)
    except Refusal as refusal:
        message = f"With that stack the hand could not have gone as it was entered: {refusal.message}"
        raise Refusal("stack", message, refusal.clause) from None
    if hand.is_counted(player) and held != command.behind:
        what = f"corrected the stack of {hand.names[player]} in hand {hand.number}"
        put_on_record(table, member, what, "It was counted.", text(held), text(command.behind))
    if held != command.behind:
        table.record(StackTold(player, stacks[player], opening, reports))
        table.referee = again
    if command.all_in and command.behind:
        write_down(table, member, Says(player, "all-in"))


def can_undo(table: LiveTable) -> bool:
    hand = table.hand
    return hand is not None and table.referee is not None and bool(hand.summary or hand.taps[1:])


def undo(table: LiveTable, member: StaffMember, why: str, undone: str) -> None:
    hand, why = table.hand, note(why)
    if hand is None or not can_undo(table):
        message = "Nothing in this hand is left to undo, and earlier hands are final."
        raise Refusal("final", message, table.terms.rules.result_final.clause)
    for each in () if hand.summary else hand.taps[-1]:
        if isinstance(each.report, Mishap) and KINDS[each.report.kind].discretion and not member.may("rule"):
            raise Refusal("needs-floor", "A supervisor made that ruling, so only a supervisor can undo it.")
    if hand.rabbit_hunt and not member.may("rule"):
        message = "The cards to come have been seen, so only a supervisor can reopen this hand."
        raise Refusal("needs-floor", message, table.terms.rules.rabbit_hunt.clause)
    before = standing(hand)
    table.record(Undone())
    table.referee = hand.rebuild()
    put_on_record(table, member, f"undid “{undone}”", why or "Entered by mistake.", before, standing(hand))


def check_player(hand: LiveHand, player: int) -> None:
    if not 0 <= player < len(hand.names):
        raise Refusal("no-such-player", "That player is not in this hand.")


def _require_known(state: State, cards: Sequence[int]) -> None:
    if not all(state.pack.read(cards)):
        message = "Enter the board first, or just name the winner."
        raise Refusal("cards-needed", message, state.rules.best_hand.clause)
