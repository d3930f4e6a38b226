"""Shuffling and dealing. `plan` lists what a street makes due, and each `deal` step gives out the first item."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice

from msgspec.structs import replace

from floorcall.cards import Card
from floorcall.engine import draw
from floorcall.engine.facts import BoardDealt, Burnt, Dealt, Faces, Positions, Shuffled
from floorcall.engine.objections import out_of_turn
from floorcall.engine.stages import boards_due
from floorcall.engine.state import Amendment, Due, State
from floorcall.rulebooks import IllegalAction, Street


def plan(state: State) -> None:
    street = amended_street(state) if state.amendments else state.street
    if street.discard == "draw":
        draw.plan_replacements(state)
        return
    if street.hole:
        _plan_hole_cards(state, street)
    if street.board:
        state.due += boards_due(state.sign, street)


def amended_street(state: State) -> Street:
    """This street as repairs have left it. Cards that were held aside for it go to be shuffled."""
    amendment = state.amendments.get(state.street_number, Amendment())
    if amendment.reshuffle is not None:
        state.to_shuffle, amendment.reshuffle = state.pack.stub + amendment.reshuffle, None
    return replace(state.street, burn=False) if amendment.burnt else state.street


def _plan_hole_cards(state: State, street: Street) -> None:
    due = Due(street.hole, tuple(state.live), street.burn)
    if state.street_number:
        stub, burns = state.to_shuffle or state.pack.stub, state.pack.burns
        needed, shared = street.hole_count * len(state.live), state.rules.shared_last_card
        if needed > len(stub) + len(burns) and shared.value != "never" and state.on_last_street:
            state.rule(shared.clause, "Too few cards are left to go round, so one is turned up for everyone.")
            due = Due(("u",))
        elif needed > len(stub) - street.burn:
            due = Due(street.hole, due.players)
            if needed > len(stub) and burns:
                state.rule(state.rules.reshuffle.clause, "The stub is short, so the burns are shuffled into it.")
                state.to_shuffle = stub + burns
    state.due.append(due)


def shuffle(state: State, faces: Sequence[Card] = ()) -> None:
    """Take the shuffled cards, top first. Without `faces` they are real cards that nobody has seen yet."""
    gathered = state.to_shuffle
    if gathered is None:
        raise out_of_turn(state)
    count = len(gathered or state.terms.cards)
    if faces and len(faces) != count:
        raise IllegalAction("wrong-count", f"{count} cards are being shuffled, not {len(faces)}.")
    state.pack.restock(gathered, faces or [None] * count)
    state.facts.append(Shuffled(tuple(gathered)))
    state.to_shuffle = None


def owed(state: State) -> Counter[int | None]:
    """How many cards each player, and the board (None), is still to get on this street."""
    counts: Counter[int | None] = Counter()
    for due in state.due:
        for receiver in due.players or (None,):
            counts[receiver] += due.each
    return counts


def deal(state: State, faces: Sequence[Card | None] = ()) -> None:
    """Deal the next cards due. `faces` tells those that have been seen: all of one player's, then the next's."""
    if not state.due or state.to_shuffle is not None:
        raise out_of_turn(state)
    if faces:
        _identify(state, faces)
    give_out(state, state.due.pop(0))


def give_out(state: State, due: Due) -> None:
    pack = state.pack
    stub = pack.stub
    if due.burn:
        _burn(state)
    if due.players:
        _deal_round(state, due)
        return
    cards: Positions = ()
    faces: Faces = ()
    for _ in due.packets[0]:
        at = stub.pop(0)
        cards += (at,)
        faces += (pack.faces[at],)
    state.boards[due.board] += cards
    state.facts.append(BoardDealt(due.board, cards, faces))


def one_card_each(state: State) -> None:
    """What `plan` and `deal` come to on such a street, while there is betting and the stub is long enough."""
    if state.street.burn:
        _burn(state)
    stub, faces, hole, facts = state.pack.stub, state.pack.faces, state.hole, state.facts
    up = state.street.hole[0] == "u"
    for player in state.live:
        at = stub.pop(0)
        card = (at,)
        hole[player] += card
        if up:
            state.up.add(at)
            facts.append(Dealt(player, card, card, (faces[at],)))
        else:
            facts.append(Dealt(player, card))


def _burn(state: State) -> None:
    burnt = state.pack.stub.pop(0)
    state.pack.burns.append(burnt)
    state.facts.append(Burnt(burnt))


def _deal_round(state: State, due: Due) -> None:
    pack, hole, facts = state.pack, state.hole, state.facts
    sides = "".join(due.packets)
    count = len(sides) * len(due.players)
    hands, up = _hands(due.packets, due.players, tuple(pack.stub[:count]))
    state.up |= up
    for dealt in hands:
        hole[dealt.player] += dealt.at
        facts.append(Dealt(dealt.player, dealt.at, dealt.up, pack.read(dealt.up)) if up else dealt)
    del pack.stub[:count]
    if state.tabled and "d" in sides:  # a hand with a new down card has to be shown again
        state.tabled = [player for player in state.tabled if player not in due.players]
    if state.street.discard == "draw":
        draw.replaced(state, due.players[0])


def _identify(state: State, faces: Sequence[Card | None]) -> None:
    due = state.due[0]
    count = due.in_all
    if len(faces) != count:
        raise IllegalAction("wrong-count", f"{count} cards are due, not {len(faces)}.", state.rules.dealing.clause)
    cards = tuple(state.pack.stub[due.burn : due.burn + count])
    if due.players:
        hands, _ = _hands(due.packets, due.players, cards)
        cards = tuple(at for dealt in hands for at in dealt.at)
    state.pack.identify(cards, faces)


@lru_cache(maxsize=4096)
def _hands(packets: tuple[str, ...], players: tuple[int, ...], cards: Positions) -> tuple[list[Dealt], frozenset[int]]:
    """Who gets which cards as each packet goes round, and which are up. Positions recur, whatever their faces."""
    hands: dict[int, list[int]] = {player: [] for player in players}
    top = iter(cards)
    for packet in packets:
        for hand in hands.values():
            hand += islice(top, len(packet))
    up = [index for index, side in enumerate("".join(packets)) if side == "u"]
    dealt = [Dealt(player, tuple(hand), tuple(hand[index] for index in up)) for player, hand in hands.items()]
    return dealt, frozenset(at for each in dealt for at in each.up)
