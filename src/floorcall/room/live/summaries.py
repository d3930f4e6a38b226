"""A hand of which a busy dealer enters only the pot and the winner."""

from floorcall.engine import Remark, assess, commission_in_words
from floorcall.room.live import commands as c
from floorcall.room.live.events import Summarised
from floorcall.room.live.hands import start_hand
from floorcall.room.live.table import LiveTable
from floorcall.room.staff import StaffMember
from floorcall.rulebooks import Refusal, Terms, either


def waivers(terms: Terms) -> dict[str, Remark]:
    """What the pot's size cannot tell, and would spare it the commission under these rules."""
    sign, rules = terms.sign, terms.rules
    forced, tie, found = rules.free_forced_bets, rules.free_tie, {}
    if not sign.commission.percent:
        return {}
    if forced.value == "blinds-and-antes" or (forced.value == "blinds" and not sign.ante):
        found["forced-bets"] = Remark(f"The pot is only {'forced bets' if sign.ante else 'blinds'}", forced.clause)
    if tie.value != "never":
        who = "dealt in" if tie.value == "all-dealt-in" else "who put chips in"
        found["tie"] = Remark(f"Everybody {who} has tied", tie.clause)
    if rules.free_losing_winner.value:
        words = "Commission would leave a winner with less than they put in"
        found["losing-winner"] = Remark(words, rules.free_losing_winner.clause)
    return found


def enter_pot(table: LiveTable, member: StaffMember, command: c.EnterPot, now_ms: int) -> None:
    if not table.in_play:
        start_hand(table, member, now_ms)
    hand, _ = table.following()
    terms, seats = hand.terms, hand.started.seats
    sign, rules, text = terms.sign, terms.rules, terms.sign.text
    if not command.seats or not set(command.seats) <= set(seats):
        raise Refusal("winner", "Name a winner from among those dealt in.")
    if not command.uncalled < command.pot:
        raise Refusal("amount", "The pot must be more than any uncalled part of it.")
    winners, waiver = sorted({seats.index(seat) for seat in command.seats}), waivers(terms).get(command.waiver)
    if command.waiver and (waiver is None or (command.waiver == "tie" and len(winners) < 2)):
        raise Refusal("waiver", "That does not spare this pot the commission.", rules.commission_base.clause)

    called = command.pot - command.uncalled
    taken = assess(terms, [called])[0] if sign.commission.percent and not waiver else 0
    fees = sign.commission.per_hand * len(seats)
    names, share = either((hand.names[player] for player in winners), "and"), "share" if winners[1:] else "wins"
    working = [Remark(f"{names} {share} {text(called - taken)}.")]
    if command.uncalled:
        working.append(Remark(f"The uncalled {text(command.uncalled)} goes back.", rules.uncalled.clause))
    if waiver:
        working.append(Remark(f"{waiver.text}, so no commission is taken.", waiver.clause))
    elif sign.commission.percent:
        working.append(Remark(commission_in_words(sign, called, taken), rules.commission_base.clause))
    if fees:
        working.append(Remark(f"The players' fees come to {text(fees)}.", rules.hand_fee.clause))
    table.record(Summarised(command.pot, tuple(winners), taken + fees, tuple(working), member.id))
