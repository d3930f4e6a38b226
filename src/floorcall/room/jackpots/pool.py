"""A pool and its events. These are stored, so a field may be added only with a default."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from floorcall.room.jackpots.offers import Offer
from floorcall.room.jackpots.payouts import Payout
from floorcall.room.jackpots.qualifying import Win
from floorcall.room.ledger import FUNDING, Movement
from floorcall.room.staff import StaffAct, StaffMember
from floorcall.room.subject import Subject
from floorcall.rulebooks import Refusal


class _Event(Struct, frozen=True, tag=True, omit_defaults=True):
    pass


class Opened(_Event, frozen=True):
    name: str
    offer: Offer
    at_ms: int


class Funded(_Event, frozen=True):
    cents: int  # less than nothing where the house takes some back
    memo: str


class Claim(_Event, frozen=True):
    """A hand that qualified, as it was read from its table. It waits until it is paid, beaten or refused."""

    number: int
    table_id: str
    table: str
    hand: int
    wins: tuple[Win, ...]
    chip: int
    deck_faulty: bool = False
    due_ms: int | None = None  # for a high hand: when its period ends

    def __str__(self) -> str:
        return f"{self.table}, hand {self.hand}: {'; '.join(dict.fromkeys(map(str, self.wins)))}"


class Paid(_Event, frozen=True):
    claims: tuple[int, ...]  # with any high hands that were beaten
    payout: Payout
    at_ms: int


class PaymentReversed(_Event, frozen=True):
    """Takes back the latest payment. Its claims wait again."""


class Refused(_Event, frozen=True):
    claim: int


class Notice(_Event, frozen=True):
    offer: Offer | None  # None: the pool is to close
    from_ms: int
    why: str
    after_a_win: bool  # no hand had been dealt for the pool since it was last won


class NoticeWithdrawn(_Event, frozen=True):
    pass


class OfferChanged(_Event, frozen=True):
    offer: Offer
    at_ms: int


class FaultChanged(_Event, frozen=True):
    fault: str | None


class Closed(_Event, frozen=True):
    pass


PoolEvent = (
    Opened
    | Funded
    | Claim
    | Paid
    | PaymentReversed
    | Refused
    | Notice
    | NoticeWithdrawn
    | OfferChanged
    | FaultChanged
    | Closed
    | StaffAct
)


class Pool(Subject[PoolEvent]):
    name: str
    offer: Offer
    since_ms: int  # when the offer began

    def __init__(self, id: str, events: Iterable[PoolEvent] = ()) -> None:
        self.revision = 0  # the total and the tables are read apart from the pool, and hold only while this does
        self.claims: dict[int, Claim] = {}  # those waiting, in the order in which they were recorded
        self.claims_made = 0
        self.payments: list[tuple[Paid, list[Claim]]] = []  # those that stand, each with the claims that it settled
        self.reversible = False  # the latest payment is, until it has been or the offer has changed
        self.notice: Notice | None = None
        self.won_under_notice = False
        self.fault: str | None = None
        self.closed = False
        super().__init__(id, events)

    @property
    def last_paid(self) -> Paid | None:
        return self.payments[-1][0] if self.payments else None

    def require_open(self) -> None:
        if self.closed:
            raise Refusal("closed", f"{self.name} has closed.")

    def put_on_record(
        self,
        member: StaffMember,
        what: str,
        why: str = "",
        before: str = "",
        after: str = "",
        clause: str | None = None,
    ) -> None:
        self.record(member.act(f"{self.name}: {what}", why, before, after, clause))

    def _evolve(self, event: PoolEvent) -> Iterable[Movement]:
        self.revision += 1
        match event:
            case Opened(name, offer, at_ms):
                self.name, self.offer, self.since_ms = name, offer, at_ms
            case Funded(cents, memo):
                return funding(self.id, cents, memo)
            case Claim(number):
                self.claims[number], self.claims_made = event, number
            case Paid(claims):
                self.payments.append((event, [self.claims.pop(number) for number in claims]))
                self.won_under_notice = self.reversible = True
                return self._payment(event.payout)
            case PaymentReversed():
                paid, settled = self.payments.pop()
                self.claims = dict(sorted((self.claims | {claim.number: claim for claim in settled}).items()))
                self.won_under_notice = self.reversible = False
                moved = reversed(self._payment(paid.payout))
                return [replace(each, source=each.target, target=each.source) for each in moved]
            case Refused(number):
                del self.claims[number]
            case Notice():
                self.notice, self.won_under_notice = event, False
            case NoticeWithdrawn():
                self.notice = None
            case OfferChanged(offer, at_ms):
                self.offer, self.since_ms, self.notice = offer, at_ms, None
                self.reversible = False
            case FaultChanged(fault):
                self.fault = fault
            case Closed():
                self.closed, self.notice, self.reversible = True, None, False
        return []

    def _payment(self, payout: Payout) -> list[Movement]:
        prizes = [
            Movement(account(self.id), f"prizes/jackpot/{self.id}", cents, f"{win.prize.title}: {win.player}")
            for win, cents in payout.prizes
            if cents
        ]
        return [*funding(self.id, payout.made_up, "made up"), *prizes, *funding(self.id, payout.reseed, "reseeded")]


def account(pool_id: str) -> str:
    return f"jackpot/{pool_id}"


def funding(pool_id: str, cents: int, memo: str) -> list[Movement]:
    source, target = (FUNDING, account(pool_id)) if cents > 0 else (account(pool_id), FUNDING)
    return [Movement(source, target, abs(cents), memo)] if cents else []
