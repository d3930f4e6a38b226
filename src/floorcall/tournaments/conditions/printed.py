"""An event's conditions in words, for the wall and for each entrant. Every line has the clause that it rests on."""

from collections.abc import Iterator
from datetime import datetime

from msgspec import Struct

from floorcall.room.money import dollars
from floorcall.rulebooks import LIMIT_NAMES, Rules, either, games, how_many, printed_sign, rulebook, rules_for
from floorcall.rulebooks.printed_sign import SignLine as Line
from floorcall.tournaments.conditions.suggestions import hours_and_minutes
from floorcall.tournaments.conditions.terms import Conditions, Level, Session, level_sign

_FROM_THE_SIGN = ("Game", "Deck", "Pot goes to", "Low hands", "Opener", "Raises")
_GREATEST_BET = {
    "no-limit": "all of a player's chips",
    "pot-limit": "the size of the pot",
    "half-pot": "half the pot",
    "fixed-limit": "the level's small bet in the early rounds, and its big bet in the later ones",
    "spread-limit": "the level's maximum",
    "double-limit": "double the last bet",
}
_REBUY_WITH = {
    "up-to-start": "no more than the starting stack",
    "below-start": "less than the starting stack",
    "broke": "no chips left",
}
_ABSENT_HAND = {
    "dead": "The hand is dead if they are still away when the deal ends.",
    "dead-but-last-blind": "The hand is dead when the deal ends, but the last blind has until their turn.",
    "folded-in-turn": "The hand is folded when their turn comes.",
}
_NO_SHOW = {
    "never": "with no refund",
    "fee-if-approved": "and the fee is refunded only if the director agrees",
    "if-replaced": "and is refunded only if a reserve buys the seat before the first session",
}
_BUTTONS = {
    "dead": "The big blind moves on one player each hand, so the button or the small blind may be dead.",
    "moving": "The button moves to the next player each hand.",
}
_BUST_ORDER = {"starting-stack": "began it with more chips", "chips-put-in": "put more chips in"}
_BUST_TIE = {
    "shared": "Equals share their prizes.",
    "high-card": "Equals draw for the high card.",
    "first-all-in": "Between equals it is the first all in or, across tables, the nearer to the button, then a cut.",
}
_CLOSING_TIE = {
    "shared": "Equal stacks share their prizes, and cut cards for a seat in the final.",
    "high-card": "Equal stacks cut for the high card.",
    "play-off": "Equal stacks play off for a prize or a seat in the final, unless the director leaves them level.",
}
_COLUMNS = {
    "blinds": "Blinds",
    "ante": "Ante",
    "big_blind_ante": "Big blind ante",
    "bring_in": "Bring-in",
    "min_bet": "Least bet",
    "big_bet": "Big bet",
    "max_bet": "Greatest bet",
}


class PrintedLevel(Struct, frozen=True):
    cells: list[str]
    afterwards: str  # a break, a colour-up, or the close of a sale


class PrintedConditions(Struct, frozen=True):
    name: str
    summary: str
    clause: str  # that has them displayed
    sections: dict[str, list[Line]]
    level_headings: list[str]
    levels: list[PrintedLevel]
    entry_form: list[str]  # the blanks that an applicant fills in; none if no form is needed


def printed_conditions(conditions: Conditions) -> PrintedConditions:
    """They must have passed their check."""
    rules = conditions.rules
    parts = {"The event": _event, "Entry": _entry, "Prizes": _prizes, "Structure": _structure, "Play": _play}
    signs = [level_sign(conditions, number) for number in range(1, len(conditions.levels) + 1)]
    columns = [name for name in _COLUMNS if any(getattr(sign, name) for sign in signs)]
    if conditions.limit != "fixed-limit" and all(sign.min_bet == sign.big_blind for sign in signs):
        columns.remove("min_bet")
    levels = [
        PrintedLevel(
            [str(number), *(_amounts(getattr(sign, name)) for name in columns), _length(level, number == len(signs))],
            " ".join(_after_level(conditions, number)),
        )
        for number, (level, sign) in enumerate(zip(conditions.levels, signs, strict=True), start=1)
    ]
    game = f"{printed_sign(signs[0]).game}, {LIMIT_NAMES[conditions.limit].lower()}"
    return PrintedConditions(
        name=conditions.name,
        summary=f"{game} · {rulebook(conditions.rulebook).name} rules",
        clause=rules.conditions_shown.clause,
        sections={title: list(lines(conditions, rules)) for title, lines in parts.items()},
        level_headings=["Level", *(_COLUMNS[name] for name in columns), "Length"],
        levels=levels,
        entry_form=_entry_form(conditions, rules),
    )


def ordinal(place: int) -> str:
    return f"{place}{'th' if place % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(place % 10, 'th')}"


def _amounts(chips: int | tuple[int, ...]) -> str:
    return " / ".join(f"{each:,}" for each in (chips if isinstance(chips, tuple) else (chips,)) if each)


def _length(level: Level, is_last: bool) -> str:
    return "To the end" if is_last else how_many(level.hands, "hand") if level.hands else f"{level.minutes} min"


def _times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{number} times")


def _when(moment: datetime) -> str:
    return f"{moment:%A} {moment.day} {moment:%B %Y, %H:%M %Z}".strip()


def _price(pool_cents: int, fee_cents: int) -> str:
    if not fee_cents:
        return f"{dollars(pool_cents)}, all to the prize pool" if pool_cents else "Free"
    return (
        f"{dollars(pool_cents + fee_cents)} ({dollars(pool_cents)} to the prize pool and a fee of {dollars(fee_cents)})"
    )


def _after_level(conditions: Conditions, number: int) -> Iterator[str]:
    level = conditions.levels[number - 1]
    if level.break_minutes:
        yield f"Break of {level.break_minutes} min."
    if level.colour_up:
        yield f"Chips below {level.colour_up:,} leave play."
    sales = {
        "late entry": conditions.entry.late_until_level,
        "rebuys": conditions.rebuy and conditions.rebuy.until_level,
        "the add-on": conditions.add_on and conditions.add_on.level,
    }
    if closing := [sale for sale, until in sales.items() if until == number]:
        yield f"Last chance for {either(closing, 'and')}."


def _event(conditions: Conditions, rules: Rules) -> Iterator[Line]:
    if conditions.starts:
        yield Line("Starts", f"{_when(conditions.starts)}. Notice is given of any change.", rules.start_altered.clause)
    if conditions.director:
        yield Line("Director", conditions.director, rules.director_named.clause if rules.director_named.value else None)
    if conditions.approval:
        approved = rules.conditions_approved
        yield Line("Approval", conditions.approval, approved.clause if approved.value else None)
    first, book = rules.conditions_prevail, rulebook(conditions.rulebook)
    winner = "these conditions prevail over the rules for ordinary play" if first.value else "the rules prevail"
    text = f"The tournament director runs the event by these conditions and the {book.name} rules."
    yield Line("Rules", f"{text} If they differ, {winner}.", first.clause)
    yield Line(
        "Cancellation", "The house may cancel the event, and then refunds all that was paid.", rules.cancellation.clause
    )


def _entry(conditions: Conditions, rules: Rules) -> Iterator[Line]:
    entry = conditions.entry
    yield Line("Price", f"{_price(entry.buy_in_cents, entry.fee_cents)}.", rules.most_fee_percent.clause)
    yield Line("Commission", "Nothing is taken from any pot.", rules.commission.clause)
    early = f", and {entry.early_chips:,} more for entering before the start" if entry.early_chips else ""
    yield Line("Chips", f"{entry.chips:,}{early}. They have no cash value.", rules.equal_stacks.clause)
    most = f"at most {entry.most_entrants:,}" if entry.most_entrants else "with no maximum"
    reserves = "When every seat is taken, reserves wait in order." if entry.reserves else "There are no reserves."
    yield Line("Field", f"At least {entry.least_entrants:,} entrants, {most}. {reserves}")
    yield from _eligibility(conditions, rules)
    late = f"Until the end of level {entry.late_until_level} and any break after it, with a full stack."
    yield Line("Late entry", late if entry.late_until_level else "None.")
    yield from _buy_backs(conditions, rules)
    minutes = entry.withdrawal_minutes
    until = f"until {hours_and_minutes(minutes)} before the start" if minutes else "until the start"
    text = "An entrant who withdraws is not refunded." if minutes is None else f"With a full refund, {until}."
    yield Line("Withdrawal", text, rules.withdrawal_refunded.clause)
    play = conditions.play
    transfer = f"An entry {'may' if play.transfers else 'may not'} be moved to another session."
    substitute = "A player may name a substitute, if the director agrees." if play.substitutes else "No substitutes."
    yield Line("Transfers", f"{transfer} {substitute}", rules.substitutes.clause)


def _eligibility(conditions: Conditions, rules: Rules) -> Iterator[Line]:
    entry, complete = conditions.entry, rules.conditions_complete
    text = "Only people who are entitled to enter the venue and to gamble there."
    refusal = "The house may turn down any application." * entry.may_refuse
    yield Line(
        "Who may enter",
        " ".join(filter(None, (text, entry.criteria, refusal))),
        complete.clause if complete.value else None,
    )
    if entry.members_only:
        yield Line("Membership", "Entrants must be members.", rules.entry_members.clause)
    if entry.signed:
        yield Line("Agreement", "Each entrant agrees to these conditions in writing.", rules.entry_signed.clause)


def _buy_backs(conditions: Conditions, rules: Rules) -> Iterator[Line]:
    entry, rebuy, add_on = conditions.entry, conditions.rebuy, conditions.add_on
    where = "in another heat" if len(conditions.sessions) > 1 else "while late entry is open"
    again = f"A player who is out may enter again {_times(entry.re_entries)}, {where}, at the full price."
    yield Line("Re-entry", again if entry.re_entries else "None.", rules.single_entry.clause)
    text = "None."
    if rebuy:
        often = f"Up to {rebuy.most} each" if rebuy.most else "Any number"
        text = f"{_price(rebuy.price_cents, rebuy.fee_cents)}, for {rebuy.chips:,} chips. {often}, for a player with "
        text += (
            f"{_REBUY_WITH[rules.rebuy_when.value]}, until the end of level {rebuy.until_level} and any break after it."
        )
    yield Line("Rebuys", text, rules.rebuy_when.clause)
    if add_on:
        text = f"{_price(add_on.price_cents, add_on.fee_cents)}, for {add_on.chips:,} chips. Once, for a player who "
        yield Line("Add-on", f"{text}has chips, in level {add_on.level} or any break after it.", rules.add_on.clause)
    else:
        yield Line("Add-on", "None.")
    if (most := rules.most_buy_backs).value != "none":
        yield Line("Buy-backs", f"No player may buy back more than {most.value} times in all.", most.clause)


def _prizes(conditions: Conditions, rules: Rules) -> Iterator[Line]:
    prizes = conditions.prizes
    yield Line("Pool", "All that entrants pay, less the fees, is given out as prizes.", rules.prize_pool.clause)
    if prizes.added_cents:
        yield Line("Added", f"The house adds {dollars(prizes.added_cents)} to the pool.", rules.added_prizes.clause)
    if prizes.guarantee_cents:
        least = f", if there are {prizes.guarantee_entries:,} entries. With fewer, the house may cancel"
        text = f"The pool is at least {dollars(prizes.guarantee_cents)}{least * bool(prizes.guarantee_entries)}."
        yield Line("Guarantee", text, rules.guarantee.clause)
    if prizes.percents:
        shares = ", ".join(f"{ordinal(place)} {percent:g}%" for place, percent in enumerate(prizes.percents, start=1))
        yield Line("Shares", f"{shares}. Prizes are rounded to {dollars(prizes.unit_cents)}.")
    else:
        yield Line("Shares", "The prize list is published once the pool is known.", rules.prize_list.clause)
    for prize in prizes.in_kind:
        worth = f", worth {dollars(prize.value_cents)}" if prize.value_cents else ""
        source, rule = ("as part of", rules.prize_pool) if prize.from_pool else ("on top of", rules.added_prizes)
        yield Line(
            f"{ordinal(prize.place)} place", f"{prize.what}{worth}, {source} any share of the pool.", rule.clause
        )
    if prizes.payment:
        yield Line("Payment", prizes.payment)
    deal = "The players left may share their prizes, if all agree." if prizes.deals else "None."
    yield Line("Deals", deal, rules.prize_deal.clause)


def _structure(conditions: Conditions, rules: Rules) -> Iterator[Line]:
    if conditions.bracket:
        best_of = conditions.bracket.best_of
        contest = "one match" if best_of == 1 else f"the best of {best_of} matches"
        text = f"Heads-up knock-out rounds, each of {contest}. Every match starts at level 1, with equal stacks. "
        text += "Opponents, and any byes in the first round, are drawn by lot."
        yield Line("Format", text, rules.heads_up_matches.clause)
    elif not conditions.sessions:
        yield Line("Format", "One session, played until one player has all the chips.")
    for session in conditions.sessions:
        yield Line(session.name, " ".join(_session(conditions, session, rules)), rules.winners_by_table.clause)
    tables = (
        f"Up to {how_many(conditions.tables, 'table')}" if conditions.tables else "As many tables as the field fills"
    )
    each = "each with two matches" if conditions.bracket else f"of {conditions.seats} seats"
    yield Line("Tables", f"{tables}, {each}.", rules.tournament_tables.clause)
    yield Line("Seats", "Drawn by lot, unless the director has reserved one for a player.", rules.seat_ballot.clause)
    if not conditions.bracket:
        overruled = conditions.balancing and rules.seats_fixed.value
        rule = rules.conditions_prevail if overruled else rules.seats_fixed
        yield Line("Moves", _moves(conditions, rules), rule.clause)
    higher = _BUST_ORDER[rules.bust_order.value]
    text = f"The last out finishes highest. Of players out in one hand, the higher place goes to whoever {higher}."
    yield Line("Places", f"{text} {_BUST_TIE[rules.bust_tie.value]}", rules.bust_order.clause)
    if any(session.minutes or session.hands for session in conditions.sessions):
        text = "The hand in play is finished, and the players left are placed by their chips."
        tie = rules.closing_tie
        if tie.value == "play-off" and conditions.dealing == "online":  # there is no table for one
            yield Line("At time", f"{text} {_CLOSING_TIE['shared']}")
        else:
            yield Line("At time", f"{text} {_CLOSING_TIE[tie.value]}", tie.clause)
    for special in conditions.special_rounds:
        hand = f"The first hand of level {special.level} at each table, announced beforehand."
        if special.kind == "elimination":
            yield Line("Elimination round", f"{hand} The lowest stack after it is out.", rules.elimination_round.clause)
        else:
            bonuses = filter(None, (special.chips and f"{special.chips:,} chips from the house", special.prize))
            yield Line(
                "Bonus round", f"{hand} Its winner also gets {either(bonuses, 'and')}.", rules.bonus_round.clause
            )


def _session(conditions: Conditions, session: Session, rules: Rules) -> Iterator[str]:
    entry, later = conditions.entry, session.kind != "heat" and len(conditions.sessions) > 1
    own_price = _price(session.buy_in_cents, session.fee_cents) if session.buy_in_cents or session.fee_cents else ""
    if session.starts:
        yield f"{_when(session.starts)}."
    if not later:
        yield f"Entry: {own_price or _price(entry.buy_in_cents, entry.fee_cents)}."
    elif session.kind == "repechage":
        yield f"For those who did not qualify from a heat. {own_price or 'Free'}."
    else:
        yield "Free for those who qualify."
        yield f"Others may buy in before it starts, for {own_price}." if own_price else "Nobody may buy into it."
    yield f"Each player starts with {session.chips or entry.chips:,} chips, at level 1."
    if session.minutes or session.hands:
        length = f"{hours_and_minutes(session.minutes)} of play" if session.minutes else how_many(session.hands, "hand")
        yield f"It ends after {length}, if it is not decided sooner."
    else:
        yield f"It ends when only {'the winner is' if session.kind == 'final' else 'the qualifiers are'} left."
    if session.kind != "final":
        best = "The best player" if session.advance == 1 else f"The best {session.advance} players"
        each = " at each table" if session.per_table or rules.winners_by_table.value else ""
        yield f"{best}{each} will play in the final."


def _moves(conditions: Conditions, rules: Rules) -> str:
    if not conditions.balancing:
        return "Players keep their seats for the whole session."
    text = "Tables are kept within one player of each other: the next big blind moves, to the worst open seat. "
    text += "A table is broken when its players fit elsewhere, and they draw for the empty seats. "
    text += f"The last {conditions.play.final_table or conditions.seats} draw again for the final table."
    heats = [session for session in conditions.sessions if session.kind != "final"]
    by_table = any(session.per_table or rules.winners_by_table.value for session in heats)
    return text + " Nobody moves in a session where each table has its own qualifiers." * by_table


def _play(conditions: Conditions, rules: Rules) -> Iterator[Line]:
    play, sign = conditions.play, level_sign(conditions, 1)
    yield from (line for line in printed_sign(sign).lines if line.label in _FROM_THE_SIGN)
    least = "the last blind, unless the levels show another" if sign.blinds else "shown with the levels"
    text = f"The least bet is {least}. The greatest is {_GREATEST_BET[conditions.limit]}."
    yield Line("Bets", f"{text} New stakes apply from the next hand.", rules.tournament_limits.clause)
    ordinary = rules_for(conditions.rulebook, conditions.game, limit=conditions.limit)
    if ordinary.tap_out_in_bets.value and not rules.tap_out_in_bets.value:
        yield Line("Tapping out", "Every chip plays, even if it is not a whole bet.", rules.tap_out_in_bets.clause)
    by_position = games()[conditions.game].opener == "position"
    order = _BUTTONS[conditions.button] if by_position else "The up cards decide who opens each round."
    yield Line("Order of play", f"Clockwise. {order}", rules.tournament_buttons.clause)
    if play.rotating_deal:
        yield Line(
            "Dealing", "The players deal in turn, one hand each, and nobody is paid to.", rules.rotating_deal.clause
        )
    elif conditions.dealing == "online":
        yield Line("Dealing", "Online, by the software.")
    late = "the hand is folded" if play.clock_folds else "the hand is checked if it can be, and otherwise folded"
    text = (
        f"{play.shot_clock} seconds, after which {late}."
        if play.shot_clock
        else "The director may set a limit, with notice."
    )
    yield Line("Time to act", text, rules.tournament_pace.clause)
    text = f"A player who is away is dealt in, and posts blinds and antes. {_ABSENT_HAND[rules.absent_hand.value]}"
    yield Line("Absence", text, rules.absent_hand.clause)
    levels = rules.no_show_levels.value
    when = f"in the first {how_many(levels, 'level')}" if levels else "by the start"
    text = f"An entrant who has not come {when} may be removed, {_NO_SHOW[rules.no_show_refund.value]}."
    yield Line("Not arriving", text, rules.no_show_levels.clause)
    text = "A player who breaks the rules may be penalised, or disqualified with no refund."
    yield Line("Penalties", text, rules.disqualification.clause)
    if play.other:
        yield Line("Also", play.other)


def _entry_form(conditions: Conditions, rules: Rules) -> list[str]:
    if not (conditions.entry.signed or rules.conditions_complete.value):
        return []
    return [
        "Name",
        "Phone",
        *["Member number"] * conditions.entry.members_only,
        *["Heat"] * (conditions.heats > 1),
        "Signature",
        "Date",
    ]
