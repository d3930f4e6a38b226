"""What the events of hosting do to a table's layout. All of it is stored with each hand, so every list is bounded."""

from floorcall.room.online import events as e
from floorcall.room.online.layout import Account, Layout
from floorcall.rulebooks import games

NOTES_KEPT = 12
DECLINED_KEPT = 20
MOST_ACCOUNTS = 40
EARLIER_PLAYERS = "earlier"  # the account into which the oldest are folded


def evolve_hosting(layout: Layout, event: e.HostingEvent) -> None:
    match event:
        case e.Asked(request):
            layout.asked = request.number
            layout.requests = [*(each for each in layout.requests if each.player != request.player), request]
            layout.declined = [player for player in layout.declined if player != request.player]
        case e.Answered(number, declined):
            turned_away = [each.player for each in layout.requests if each.number == number and declined]
            layout.declined = (layout.declined + turned_away)[-DECLINED_KEPT:]
            layout.requests = [each for each in layout.requests if each.number != number]
        case e.DeviceLinked(browser, player):
            layout.devices[browser] = player
        case e.RoleChanged(player, co_host, muted):
            for holders, holds in ((layout.co_hosts, co_host), (layout.muted, muted)):
                if holds is not None:
                    (holders.add if holds else holders.discard)(player)
        case e.TableChanged(approval, paused, seats, exhibition):
            if seats:
                layout.seats = layout.seats + [None] * (seats - len(layout.seats))
            layout.approval = layout.approval if approval is None else approval
            layout.paused = layout.paused if paused is None else paused
            layout.exhibition = layout.exhibition if exhibition is None else exhibition
        case e.Noted(note):
            layout.notes = [*layout.notes, note][-NOTES_KEPT:]
        case e.NoticeChanged(notice):
            layout.notice = notice
        case e.GameChanged(sign, rotation):
            if layout.name == games()[layout.sign.game].title:  # the host gave it no name of its own
                layout.name = games()[sign.game].title
            layout.sign, layout.rotation, layout.game_began = sign, rotation, layout.hands
            for seat in layout.occupied().values():  # a new game starts with nobody in debt to the old one's blinds
                seat.owes = None
        case e.LastHandCalled(number):
            layout.last_hand = number
        case e.NightEnded():
            layout.settled, layout.accounts, layout.last_hand, layout.paused = layout.accounts, {}, None, False
            layout.button, layout.big_blind, layout.button_travel = None, None, 0
            layout.game_began, layout.notice, layout.requests, layout.declined = layout.hands, None, [], []


def account_for(layout: Layout, number: int) -> Account:
    """Of the player in a seat. An event keeps its own books, so at its tables this is thrown away."""
    seat, accounts = layout.seat(number), layout.accounts
    if layout.orders:
        return Account(seat.name)
    if seat.player not in accounts and len(accounts) >= MOST_ACCOUNTS:
        gone = accounts.pop(next(each for each in accounts if each != EARLIER_PLAYERS and layout.seat_of(each) is None))
        earlier = accounts.setdefault(EARLIER_PLAYERS, Account("Earlier players"))
        earlier.bought, earlier.cashed = earlier.bought + gone.bought, earlier.cashed + gone.cashed
    account = accounts.setdefault(seat.player, Account(seat.name))
    account.name = seat.name
    return account
