"""What one viewer needs in order to check the deal, each part told once.

A card is opened only if the viewer's own view of the hand shows its face, or the game does not use it. So a proof can
say nothing of the muck or the stub that the table does not.
"""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from floorcall.cards import Card
from floorcall.engine import Fact, View
from floorcall.engine import facts as f
from floorcall.room.deal_check.seals import HandSeal, MixedDeck
from floorcall.room.online.dealt_hand import DealtHand
from floorcall.room.online.table import Table
from floorcall.rulebooks import Street


class Promise(Struct):
    hand: int
    seal: str
    yours: str | None  # the contribution that the table holds from the viewer


class Procedure(Struct):
    """The rules of the deal, from which a checker works out each card's position for itself."""

    game: str
    streets: tuple[Street, ...]
    cards: int  # without the joker
    joker: bool
    fifth_card_waits: bool
    shared_last_card: bool


class Beginning(Struct):
    players: int
    procedure: Procedure
    contributions: tuple[tuple[int, str], ...]


class Opening(Struct):
    shuffle: int
    slot: int
    face: Card
    salt: str


class Happening(Struct, omit_defaults=True):
    """A public fact that decides where cards go, or says where they went."""

    what: Literal["shuffle", "street", "out", "discard", "run", "hole", "board"]
    to: int | None = None  # a player, or for "board" which board
    at: tuple[int, ...] = ()
    leaves: str = ""


class HandProof(Struct, omit_defaults=True):
    number: int
    beginning: Beginning | None = None  # with it, the lists start afresh; without, they carry on
    course: list[Happening] = []
    openings: list[Opening] = []


class DealProof(Struct, omit_defaults=True):
    next: Promise | None = None
    hand: HandProof | None = None


class Prover:
    """Remembers what one connection has been told."""

    def __init__(self) -> None:
        self._promise: Promise | None = None
        self._seal = ""
        self._facts = 0
        self._opened: set[int] = set()

    def news(self, table: Table, browser: str | None, view: View | None) -> DealProof | None:
        """`view` is that browser's own, of the latest hand."""
        hand, deck, player = table.hand, table.next_deck, table.layout.player_of(browser or "")
        promise = Promise(table.layout.hands + 1, deck.sealed.seal, deck.contributions.get(player)) if deck else None
        promised, self._promise = promise if promise != self._promise else None, promise
        proof = self._hand(hand, hand.seal, view) if hand and hand.seal and view else None
        return DealProof(promised, proof) if promised or proof else None

    def _hand(self, hand: DealtHand, seal: HandSeal, view: View) -> HandProof | None:
        seen = {card.at for player in view.players for card in player.cards if card.face}
        if seal.used.seal == self._seal and seen <= self._opened and all(map(_is_bet, hand.facts[self._facts :])):
            self._facts = len(hand.facts)
            return None
        decks, proof = seal.decks(hand.terms.cards, hand.facts), HandProof(hand.number)
        if seal.used.seal != self._seal:
            self._seal, self._facts, self._opened = seal.used.seal, 0, set()
            proof.beginning = Beginning(len(hand.players), _procedure(hand), seal.used.contributions)
            unused = set(range(len(decks[0].sealed.faces))) - set(decks[0].slots)
            proof.openings = [_opening(decks, 0, slot) for slot in sorted(unused)]
        for index in range(self._facts, len(hand.facts)):
            if isinstance(fact := hand.facts[index], f.Shuffled):
                deck = decks[sum(isinstance(earlier, f.Shuffled) for earlier in hand.facts[:index])]
                proof.course.append(Happening("shuffle", at=fact.gathered, leaves=deck.sealed.leaves.hex()))
            elif happening := _happening(fact):
                proof.course.append(happening)
                seen.update(happening.at if happening.what == "board" else ())
        proof.openings += _openings(decks, seen - self._opened)
        self._facts, self._opened = len(hand.facts), self._opened | seen
        return proof if proof.course or proof.openings else None


def _is_bet(fact: Fact) -> bool:
    return isinstance(fact, (f.Checked, f.Called, f.Raised))


def _procedure(hand: DealtHand) -> Procedure:
    terms, rules = hand.terms, hand.terms.rules
    jokers = len(terms.cards) % 4
    waits, shared = rules.fifth_card_waits.value, rules.shared_last_card.value != "never"
    return Procedure(terms.game.title, terms.game.streets, len(terms.cards) - jokers, bool(jokers), waits, shared)


def _happening(fact: Fact) -> Happening | None:
    match fact:
        case f.StreetBegan():
            return Happening("street")
        case f.Folded(player) | f.Killed(player) | f.Mucked(player):
            return Happening("out", player)
        case f.Discarded(player, at):
            return Happening("discard", player, at)
        case f.RunsChosen(player):
            return Happening("run", player)
        case f.Dealt(player, at):
            return Happening("hole", player, at)
        case f.BoardDealt(board, at):
            return Happening("board", board, at)
    return None


def _openings(decks: list[MixedDeck], positions: set[int]) -> Iterator[Opening]:
    if positions:
        places = [(shuffle, slot) for shuffle, deck in enumerate(decks) for slot in deck.slots]
        yield from (_opening(decks, *places[at]) for at in sorted(positions))


def _opening(decks: list[MixedDeck], shuffle: int, slot: int) -> Opening:
    sealed = decks[shuffle].sealed
    return Opening(shuffle, slot, sealed.faces[slot], sealed.salt(slot).hex())
