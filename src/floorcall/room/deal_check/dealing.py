"""Sealing the next hand's deck, taking contributions to it, and dealing from it. Nobody is ever waited for."""

from floorcall.cards import Entropy
from floorcall.cards.sealing import KEY_BYTES, SealedDeck
from floorcall.engine import Shuffle, State
from floorcall.room.deal_check.seals import Contributed, Contribution, DeckSealed, SealUsed
from floorcall.room.online.table import Table
from floorcall.rulebooks import Refusal


def seal_ahead(table: Table, source: Entropy) -> None:
    """Computer players check nothing, so a table of them alone is spared the work."""
    layout = table.layout
    if table.next_deck is None and not layout.closed and any(seat and not seat.computer for seat in layout.seats):
        key = source(KEY_BYTES)
        table.record(DeckSealed(SealedDeck(key).seal.hex(), key))


def contribute(table: Table, player: str, contribution: Contribution) -> None:
    """One from each player. If there could be more, nobody would notice one that the server had added."""
    deck = table.next_deck
    if table.layout.seat_of(player) is None:
        raise Refusal("not-seated", "Take a seat first.")
    if deck is None or deck.sealed.seal != contribution.seal:
        raise Refusal("stale", "That is not the seal of the next hand's deck. Its hand may have begun.")
    if player not in deck.contributions:
        table.record(Contributed(player, contribution.value))
    elif deck.contributions[player] != contribution.value:
        raise Refusal("contributed", "You have already contributed to the next hand's shuffle.")


def use_seal(table: Table, source: Entropy) -> None:
    """For the hand that has just started. Only those dealt in have a part in its shuffle."""
    seal_ahead(table, source)  # for somebody who is seated and dealt in at once
    if (deck := table.next_deck) and (hand := table.hand):
        given = [(place, value) for place, each in enumerate(hand.players) if (value := deck.contributions.get(each))]
        table.record(SealUsed(deck.sealed.seal, tuple(given), deck.sealed.key))


def sealed_shuffle(table: Table, state: State) -> Shuffle | None:
    """The shuffle that is due, if one is and the hand has a seal."""
    hand = table.hand
    if state.to_shuffle is None or state.options or state.phase == "over" or not (hand and hand.seal):
        return None
    done = sum(isinstance(step, Shuffle) for step in hand.steps)
    return Shuffle(tuple(hand.seal.mix(done, state.pack.known(state.to_shuffle) or state.terms.cards).faces))
