"""A finished hand, online or live, in the one shape that lists and replays need."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from floorcall.cards import Card
from floorcall.engine import Fact, Remark, outcome, results
from floorcall.engine.facts import Ended, Voided
from floorcall.histories import PlayedHand
from floorcall.odds.all_in import AllInEquity
from floorcall.replays import Replay, replay_of
from floorcall.room.deal_check.inspection import DeckInspection, inspect_deck
from floorcall.room.deal_check.seals import HandSeal
from floorcall.room.hand_files import played
from floorcall.room.ledger import Movement
from floorcall.room.live.entries import rulings_in
from floorcall.room.live.hand import LiveHand
from floorcall.room.online.dealt_hand import DealtHand
from floorcall.room.staff import StaffAct, StaffMember, require
from floorcall.room.subject import Subject
from floorcall.room.typed import note
from floorcall.rulebooks import Refusal, Terms


class PastHand(Struct, kw_only=True):
    table_id: str
    table_name: str
    number: int
    began_ms: int
    terms: Terms  # as they then stood
    rules: str  # their digest
    names: list[str]
    seats: tuple[int, ...]
    button: int | None  # a seat, which may have been empty
    stacks: list[int]
    facts: list[Fact]
    ending: Sequence[Remark] = ()  # what the facts do not say of the result
    players: Sequence[str] = ()  # online, whose browsers sat in it
    faces: Sequence[Card] = ()  # online, the deck: only `replay` reads it
    seal: HandSeal | None = None  # as secret as the deck
    dealer: str | None = None  # None online
    cut_by: str | None = None
    practice: bool = False
    acts: Sequence[tuple[int, StaffAct]] = ()  # with their times, from its start until the next hand's
    public: PlayedHand | None = None  # for a hand file, if it was played out for real; it holds no hidden card

    @property
    def live(self) -> bool:
        return self.dealer is not None

    @property
    def result(self) -> list[Remark]:
        if isinstance(outcome(self.facts), Voided):
            return [Remark("The hand is void."), *self.ending]
        return list(self.ending[:1] or results(self.terms, self.facts, self.names))

    @property
    def rulings(self) -> list[Remark]:
        """Everything for which a clause was cited."""
        return rulings_in(self.names, self.facts) + [remark for remark in self.ending if remark.clause]

    def place_of(self, player: str | None) -> int | None:
        return self.players.index(player) if player in self.players else None

    def net(self, player: str | None) -> int | None:
        """None for somebody who was not dealt in."""
        place, result = self.place_of(player), outcome(self.facts)
        return None if place is None or result is None else result.stacks[place] - self.stacks[place]

    def inspect_deck(self) -> DeckInspection | None:
        """It shows every card, so it is only for a hand whose opening is on record."""
        return inspect_deck(self.seal, self.terms.cards, self.facts, self.faces) if self.seal else None

    def replay(self, player: str | None, *, opened: bool = False) -> Replay:
        everybody = range(len(self.names)) if opened else ()
        replay = replay_of(
            self.terms,
            self.names,
            self.facts,
            self.faces,
            self.place_of(player),
            opened=everybody,
            ending=self.ending,
            equity=AllInEquity(self.terms, self.facts),
        )
        if self.button not in self.seats:
            replay.button = None
        return replay


def past_hand(
    hand: DealtHand | LiveHand, table_id: str, began_ms: int, terms: Terms, acts: Sequence[tuple[int, StaffAct]]
) -> PastHand:
    layout = hand.started.layout
    past = PastHand(
        table_id=table_id,
        table_name=layout.name,
        number=hand.number,
        began_ms=began_ms,
        terms=terms,
        rules=hand.started.rules,
        names=hand.names,
        seats=hand.started.seats,
        button=layout.button,
        stacks=hand.stacks,
        facts=list(hand.facts),
        acts=acts,
    )
    if isinstance(hand, DealtHand):
        past.players, past.faces, past.seal = hand.players, hand.faces, hand.seal
        past.facts += hand.shown_after
    else:
        past.dealer, past.cut_by, past.practice = hand.started.dealer, hand.started.cut_by, hand.started.layout.practice
        if summary := hand.summary:
            past.ending = [*summary.working, Remark(f"Only the pot, {terms.sign.text(summary.pot)}, was entered.")]
    if hand.voided:
        past.facts.append(Voided(tuple(hand.stacks)))
        past.ending = [Remark(hand.voided)]
    elif isinstance(outcome(hand.facts), Ended) and not past.practice:
        whole = played(hand, began_ms)
        past.public = whole if past.live else whole.seen_by(None)
    return past


class Inspections(Subject[StaffAct]):
    """Each time that staff opened one hand's hidden cards. The record says who and why, and never what they saw."""

    def _evolve(self, event: StaffAct) -> Iterable[Movement]:
        return []

    def open_cards(self, hand: PastHand, member: StaffMember, browser: str | None, why: str) -> None:
        if objection := objection_to_opening(hand, member, browser):
            raise objection
        clause = hand.terms.rules.holding_inspected.clause
        if not (why := note(why)):
            raise Refusal("reason", "Give a reason for opening the hidden cards. It goes in the record.", clause)
        what = f"{hand.table_name}: opened the hidden cards of hand {hand.number}"
        self.record(member.act(what, why, clause=clause))


def objection_to_opening(hand: PastHand, member: StaffMember, browser: str | None) -> Refusal | None:
    try:
        require(member, "inspect")
    except Refusal as refusal:
        return refusal
    if hand.live:
        return Refusal("no-cards", "A live hand has no hidden cards on record: only those that were seen are entered.")
    if hand.place_of(browser) is not None:
        return Refusal("not-allowed", "This browser sat in the hand, so it keeps that seat's view. Ask a colleague.")
    return None
