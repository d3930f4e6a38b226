"""What people can ask of an online table."""

from typing import Literal

from floorcall.engine import Move
from floorcall.room.command import BaseCommand
from floorcall.room.deal_check.seals import Contribution
from floorcall.rulebooks import Sign


class Sit(BaseCommand, frozen=True):
    name: str
    buy_in: int
    seat: int | None = None  # None: the first that is free


class Buy(BaseCommand, frozen=True):
    amount: int


class BuyBack(BaseCommand, frozen=True):
    """At an event's table. The event answers it."""

    what: Literal["rebuy", "add-on", "no-rebuy"]


class SitOut(BaseCommand, frozen=True):
    pass


class SitIn(BaseCommand, frozen=True):
    pass


class Straddle(BaseCommand, frozen=True):
    on: bool
    once: bool = False  # in the next hand alone


class AlwaysShow(BaseCommand, frozen=True):
    on: bool


class Show(BaseCommand, frozen=True):
    """Turn up one's cards in a hand that is over."""

    hand: int


class Post(BaseCommand, frozen=True):
    """Whether to pay what is owed and be dealt in, or wait for the big blind."""

    now: bool


class Leave(BaseCommand, frozen=True):
    pass


class Play(BaseCommand, frozen=True):
    """A move in the hand. `token` is that of the decision which the player was looking at."""

    token: str
    move: Move
    amount: int = 0
    at: tuple[int, ...] = ()
    contribution: Contribution | None = None  # sent with a move, it needs no commit of its own


class Contribute(BaseCommand, frozen=True):
    """To the next hand's shuffle."""

    contribution: Contribution


class AddComputer(BaseCommand, frozen=True):
    seat: int | None = None


class AddSeat(BaseCommand, frozen=True):
    pass


class Remove(BaseCommand, frozen=True):
    seat: int


class AskForDevice(BaseCommand, frozen=True):
    """From a browser with no seat, to play one that is taken."""

    seat: int


class DropDevices(BaseCommand, frozen=True):
    """Keep one's seat for this browser alone."""


class Answer(BaseCommand, frozen=True):
    request: int
    approve: bool


class Withdraw(BaseCommand, frozen=True):
    """One's own request."""


class Agree(BaseCommand, frozen=True):
    notice: int


class Say(BaseCommand, frozen=True):
    """The table's chat answers it."""

    text: str


class Adjust(BaseCommand, frozen=True):
    seat: int
    amount: int  # less than nothing to take chips off


class CoHost(BaseCommand, frozen=True):
    seat: int
    on: bool


class Mute(BaseCommand, frozen=True):
    seat: int
    on: bool


class Pause(BaseCommand, frozen=True):
    on: bool


class RequireApproval(BaseCommand, frozen=True):
    on: bool


class ChangeGame(BaseCommand, frozen=True):
    """Several signs take a lap each, in turn. None withdraws the notice."""

    signs: tuple[Sign, ...]


class LastHands(BaseCommand, frozen=True):
    hands: int | None  # after any in play; None to play on after all


HostCommand = AddComputer | AddSeat | Remove | Adjust | CoHost | Mute | Pause | RequireApproval | ChangeGame | LastHands
Command = (
    Sit
    | Buy
    | BuyBack
    | SitOut
    | SitIn
    | Straddle
    | Post
    | Leave
    | Play
    | Contribute
    | Show
    | AlwaysShow
    | AskForDevice
    | DropDevices
    | Answer
    | Withdraw
    | Agree
    | Say
    | HostCommand
)
