"""Opening a table, taking and leaving seats, and buying chips."""

from floorcall.room.online.devices import keep_only
from floorcall.room.online.events import Bought, Left, Opened, Sat, SeatChanged
from floorcall.room.online.layout import Layout, Seat
from floorcall.room.online.table import Table
from floorcall.room.tables.blinds import debt_on_joining
from floorcall.room.tables.buy_ins import buy_in_range, check_purchase, stack_to_play, usual_buy_in
from floorcall.room.tables.seats import NAME_LENGTH, TABLE_NAME_LENGTH, check_seats, most_seats
from floorcall.room.typed import checked_name
from floorcall.rulebooks import Refusal, Sign, TableSign, terms_of
from floorcall.rulebooks.sign_checks import LONGEST_TURN_SECONDS

MOST_BANK_SECONDS = 600


def open_table(
    id: str,
    host: str,
    name: str,
    sign: TableSign,
    seats: int,
    turn_seconds: int,
    *,
    approval: bool = False,
    bank_seconds: int = 0,
) -> Table:
    check_seats(terms_of(sign), seats)
    check_playable(sign, turn_seconds)
    if not 0 <= bank_seconds <= MOST_BANK_SECONDS:
        raise Refusal("clock", f"A time bank holds at most {MOST_BANK_SECONDS} seconds.")
    name, table = checked_name(name, TABLE_NAME_LENGTH), Table(id)
    layout = Layout(
        name, sign, [None] * seats, host=host, turn_seconds=turn_seconds, approval=approval, bank_seconds=bank_seconds
    )
    table.record(Opened(layout))
    return table


def check_playable(sign: Sign, turn_seconds: int) -> None:
    terms = terms_of(sign)
    if sign.commission.per_hour or sign.commission.sitting or sign.commission.extra_time or sign.shot_clock:
        raise Refusal("commission", "Only a live table has a shot clock, or charges for a seat or for time.")
    if sign.commission.jackpot:
        message = "Only a live table is linked to a jackpot, so no other takes its fee."
        raise Refusal("commission", message, terms.rules.jackpot_fee.clause)
    shortest = terms.rules.least_turn_seconds
    if not max(1, shortest.value) <= turn_seconds <= LONGEST_TURN_SECONDS:
        message = f"A turn lasts {shortest.value} to {LONGEST_TURN_SECONDS} seconds, not {turn_seconds}."
        raise Refusal("clock", message, shortest.clause if turn_seconds < shortest.value else None)
    least, most = buy_in_range(terms)
    if least > most:
        raise Refusal("buy-in", f"The greatest buy-in must be at least {sign.text(least)}.", terms.rules.buy_in.clause)


def check_sitting(table: Table, player: str, name: str, buy_in: int, number: int | None) -> tuple[int, str]:
    """The seat and the name that the player would have."""
    if table.layout.seat_of(player) is not None:
        raise Refusal("seated", "You already have a seat at this table.")
    number, name = _free_seat(table, number), checked_name(name, NAME_LENGTH)
    check_purchase(table.terms, 0, buy_in)
    return number, name


def sit(table: Table, player: str, name: str, buy_in: int, number: int | None) -> None:
    number, name = check_sitting(table, player, name, buy_in, number)
    table.record(Sat(number, Seat(player, name, owes=debt_on_joining(table.layout, table.terms, number))))
    table.record(Bought(number, buy_in))
    table.announce(f"{name} sits down with {table.layout.sign.text(buy_in)}.")


def add_computer(table: Table, number: int | None) -> None:
    number = _free_seat(table, number)
    owes = debt_on_joining(table.layout, table.terms, number)
    computer = Seat(f"computer-{number + 1}", f"Computer {number + 1}", owes=owes, posts=True, computer=True)
    table.record(Sat(number, computer))
    table.record(Bought(number, usual_buy_in(table.terms)))


def check_buying(table: Table, number: int, amount: int) -> None:
    """During a hand, only the chips not yet wagered are sure to be there when it ends."""
    seat, hand = table.layout.seat(number), table.hand
    behind = seat.stack
    if table.state and hand and table.is_dealt_in(seat.player):
        behind = table.state.holdings()[hand.players.index(seat.player)]
    check_purchase(table.terms, behind + seat.top_up, amount)


def buy(table: Table, number: int, amount: int, by: str = "") -> None:
    """Table stakes: a player who is in a hand gets the chips once it is over. `by` names a host who adds them."""
    check_buying(table, number, amount)
    seat, chips = table.layout.seat(number), table.layout.sign.text(amount)
    words = f"{by} adds {chips} for {seat.name}" if by else f"{seat.name} buys {chips}"
    if table.is_dealt_in(seat.player):
        table.record(SeatChanged(number, top_up=seat.top_up + amount))
        table.announce(f"{words}, to play from the next hand.", table.terms.rules.table_stakes.clause)
    else:
        table.record(Bought(number, amount))
        table.announce(f"{words}.")


def take_off(table: Table, number: int, amount: int, by: str) -> None:
    """Where the rulebook keeps chips on the table, a host may correct a purchase but never take winnings."""
    layout, rule = table.layout, table.terms.rules.chips_removed
    seat, text = layout.seat(number), layout.sign.text
    account = layout.accounts.get(seat.player)
    bought = account.bought - seat.take_off if account else 0
    if amount > seat.stack - seat.take_off:
        raise Refusal("amount", f"{seat.name} has only {text(max(0, seat.stack - seat.take_off))}.")
    if amount > bought and rule.value != "with-approval":
        message = f"Chips come off only to correct a purchase, and {seat.name} has bought {text(bought)}."
        raise Refusal("chips-stay", message, rule.clause)
    words = f"{by} takes {text(amount)} off {seat.name}'s stack"
    if table.is_dealt_in(seat.player):
        table.record(SeatChanged(number, take_off=seat.take_off + amount))
        table.announce(f"{words}, after this hand.", rule.clause)
    else:
        table.record(Bought(number, -amount))
        table.announce(f"{words}.", rule.clause)


def leave(table: Table, number: int) -> None:
    if table.is_dealt_in(table.layout.seat(number).player):
        table.record(SeatChanged(number, leaving=True))
    else:
        _cash_out(table, number)


def _cash_out(table: Table, number: int) -> None:
    seat = table.layout.seat(number)
    table.record(Left(number, seat.stack))
    table.announce(f"{seat.name} leaves with {table.layout.sign.text(seat.stack)}.")


def hand_over(table: Table, number: int, browser: str) -> None:
    """Never during the player's hand, or a host could look at anybody's cards."""
    seat = table.layout.seat(number)
    if table.is_dealt_in(seat.player):
        table.record(SeatChanged(number, heir=browser))
        return
    table.record(SeatChanged(number, heir=""))
    if table.layout.seat_of(table.layout.player_of(browser)) is None:
        keep_only(table, seat.player, browser)
        table.announce(f"{seat.name} now plays on another device.")


def after_hand(table: Table) -> None:
    """Carry out what had to wait for the hand to end."""
    terms = table.terms
    if table.layout.orders:
        return
    for number, seat in table.layout.occupied().items():
        if seat.heir:
            hand_over(table, number, seat.heir)
        if wanted := seat.take_off:
            table.record(SeatChanged(number, take_off=0))
            if seat.stack < wanted:
                table.announce(f"{seat.name} has only {terms.sign.text(seat.stack)} left to take off.")
            table.record(Bought(number, -min(wanted, seat.stack)))
        if seat.leaving:
            _cash_out(table, number)
        elif seat.top_up:
            amount = min(seat.top_up, buy_in_range(terms)[1] - seat.stack)
            if amount < seat.top_up:
                message = f"{seat.name} gets only {terms.sign.text(max(0, amount))}: that makes the most for a stack."
                table.announce(message, terms.rules.buy_in.clause)
            table.record(SeatChanged(number, top_up=0))
            if amount > 0:
                table.record(Bought(number, amount))
        elif seat.computer and seat.stack < max(stack_to_play(terms), usual_buy_in(terms) // 5):
            table.record(Bought(number, usual_buy_in(terms) - seat.stack))


def ready_seats(table: Table) -> list[int]:
    """Those whose players are there, with chips."""
    least = stack_to_play(table.terms)
    return [number for number, seat in table.layout.occupied().items() if not seat.away and seat.stack >= least]


def own_seat(table: Table, player: str) -> int:
    number = table.layout.seat_of(player)
    if number is None:
        raise Refusal("not-seated", "Take a seat first.")
    return number


def _free_seat(table: Table, wanted: int | None) -> int:
    layout = table.layout
    free = layout.free()
    if not free:
        raise Refusal("table-full", "Every seat is taken.")
    for terms in map(terms_of, layout.signs_to_come()):
        if len(layout.occupied()) >= most_seats(terms):
            message = f"{terms.game.title} seats no more than {most_seats(terms)}."
            raise Refusal("table-full", message, terms.rules.most_players.clause)
    if wanted is not None and wanted not in free:
        raise Refusal("seat-taken", "That seat is not free. Choose another.")
    return free[0] if wanted is None else wanted
