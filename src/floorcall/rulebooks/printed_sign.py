"""A table's sign in words, each line with the clause that it rests on."""

from collections.abc import Iterator

from msgspec import Struct

from floorcall.cards import JOKER, LowStyle
from floorcall.rulebooks.book import rulebook
from floorcall.rulebooks.settings import Award, Limit, Opening
from floorcall.rulebooks.sign import Commission, Sign
from floorcall.rulebooks.terms import Terms, terms_of
from floorcall.rulebooks.words import either

LIMIT_NAMES: dict[Limit, str] = {
    "no-limit": "No limit",
    "pot-limit": "Pot limit",
    "half-pot": "Half pot",
    "fixed-limit": "Fixed limit",
    "spread-limit": "Spread limit",
    "double-limit": "Double the last bet",
}
AWARD_NAMES: dict[Award, str] = {
    "high": "The highest hand",
    "low": "The lowest hand",
    "high-low": "High and low, split",
    "high-low-8": "High and low, eight or better",
}
OPENING_NAMES: dict[Opening, str] = {
    "A": "Blind A: call, raise, or pay the call to fold",
    "B": "Blind B: call, raise or fold",
    "C": "Blind C: raise or fold",
}
_LOW_HANDS: dict[LowStyle, str] = {
    "ace-to-five": "Aces are low. Straights and flushes do not count.",
    "ace-high": "Aces are high. Straights and flushes do not count.",
    "deuce-to-seven": "Aces are high. Straights and flushes count against a hand.",
    "badugi": "Aces are low. Only cards of different suits and ranks count, and more of them win.",
}
_CAP_LIFTED = {
    "never": "",
    "heads-up": ", unless two players are left",
    "heads-up-before-cap": ", unless two players are left before the cap is reached",
    "heads-up-last-round": ", unless two players are left in the last round",
}


class SignLine(Struct, frozen=True):
    label: str
    text: str
    clause: str | None = None


class PrintedSign(Struct, frozen=True):
    game: str
    stakes: str  # in brief: "No limit, blinds 1/2"
    rulebook: str
    published_as: str
    lines: list[SignLine]
    hands: list[str]  # best first; none in a game played only for low
    hands_clause: str


def printed_sign(sign: Sign, terms: Terms | None = None) -> PrintedSign:
    """Under today's rules, unless given the `terms` of a past hand."""
    terms, book = terms or terms_of(sign), rulebook(sign.rulebook)
    order = terms.rules.hand_order
    kinds = [kind for kind in order.value if sign.award != "low" and (sign.joker or kind != "five-of-a-kind")]
    return PrintedSign(
        game=terms.game.title,
        stakes=f"{LIMIT_NAMES[sign.limit]}, {_brief_stakes(sign)}",
        rulebook=book.name,
        published_as=book.title,
        lines=[line for part in (_cards, _forced_bets, _betting, _chips, _commission, _clock) for line in part(terms)],
        hands=[kind.replace("-", " ").capitalize() for kind in kinds],
        hands_clause=order.clause,
    )


def _brief_stakes(sign: Sign) -> str:
    if sign.blinds:
        return f"{'blinds' if len(sign.blinds) > 1 else 'blind'} {'/'.join(map(sign.text, sign.blinds))}"
    return f"ante {sign.text(sign.ante)}" if sign.ante else f"bring-in {sign.text(sign.bring_in)}"


def _cards(terms: Terms) -> Iterator[SignLine]:
    sign, rules, game = terms.sign, terms.rules, terms.game
    lowest = terms.cards[0][0]
    yield SignLine("Game", f"{game.title}. {game.summary}", rules.best_hand.clause)
    yield SignLine("Deck", f"{sign.deck} cards, {lowest} to ace", rules.decks.clause)
    if JOKER in terms.cards:
        yield SignLine("Joker", "One, and it is wild", rules.joker.clause)
    yield SignLine("Pot goes to", AWARD_NAMES[sign.award or "high"], rules.awards.clause)
    if sign.award != "low":
        wheel = "-".join(["A", *(card[0].replace("T", "10") for card in terms.cards[:16:4])])
        counts = sign.ace_low_straights or rules.ace_low_straights.value == "always"
        text = f"{wheel} {'is' if counts else 'is not'} a straight"
        yield SignLine("Low ace", text, rules.ace_low_straights.clause)
    if style := terms.low_style:
        yield SignLine("Low hands", _LOW_HANDS[style], rules.low_hands.clause)


def _forced_bets(terms: Terms) -> Iterator[SignLine]:
    sign, rules = terms.sign, terms.rules
    if sign.blinds:
        yield SignLine("Blinds", either(map(sign.text, sign.blinds), "and"), rules.blind_count.clause)
    if sign.ante:
        yield SignLine("Ante", f"{sign.text(sign.ante)} from each player", rules.antes.clause)
    if sign.big_blind_ante:
        yield SignLine("Big-blind ante", sign.text(sign.big_blind_ante), rules.big_blind_ante.clause)
    if sign.bring_in:
        yield SignLine("Bring-in", sign.text(sign.bring_in), rules.bring_in.clause)
    if sign.straddles:
        text = f"{', then '.join(map(sign.text, sign.straddles))}, by choice"
        yield SignLine("Straddles", text, rules.most_straddles.clause)
    if len(rules.openings.value) > 1:
        yield SignLine("Opener", OPENING_NAMES[sign.opening], rules.openings.clause)


def _betting(terms: Terms) -> Iterator[SignLine]:
    sign, rules = terms.sign, terms.rules
    least = sign.text(sign.min_bet)
    sizes = f"bets from {least}"
    if sign.big_bet:
        big_street = next(street.name for street in terms.game.streets if street.big_bet)
        sizes = f"bets of {least}, then {sign.text(sign.big_bet)} ({big_street} on)"
    elif sign.max_bet:
        sizes += f" to {sign.text(sign.max_bet)}"
    yield SignLine("Limit", f"{LIMIT_NAMES[sign.limit]}: {sizes}", rules.greatest_bet.clause)
    cap = rules.raise_cap
    text = "No cap" if cap.value == "none" else f"At most {cap.value} a round{_CAP_LIFTED[rules.cap_lifted.value]}"
    yield SignLine("Raises", text, cap.clause)
    if rules.checking.value != "any-round":
        text = "Not allowed" if rules.checking.value == "never" else "From the second round"
        yield SignLine("Checking", text, rules.checking.clause)
    if sign.boards > 1:
        text = f"Up to {sign.boards} boards, if the players in an all-in agree"
        yield SignLine("Run it again", text, rules.boards_agreed_by.clause)


def _chips(terms: Terms) -> Iterator[SignLine]:
    sign, rules = terms.sign, terms.rules
    ends = (("at least", sign.min_buy_in), ("at most", sign.max_buy_in))
    if bounds := [f"{words} {sign.text(amount)}" for words, amount in ends if amount]:
        yield SignLine("Buy-in", either(bounds, "and").capitalize(), rules.buy_in.clause)
    yield SignLine("Smallest chip", sign.text(sign.chip), rules.chips_only.clause)
    if not sign.trivial_chips_play:
        yield SignLine("Trivial chips", "Do not play", rules.trivial_chips.clause)


def _commission(terms: Terms) -> Iterator[SignLine]:
    sign, rules, charges = terms.sign, terms.rules, terms.sign.commission
    if charges.percent:
        ends = (("at least", charges.minimum), ("at most", charges.cap))
        bounds = [f"{words} {sign.text(amount)}" for words, amount in ends if amount]
        text = ", ".join([f"{charges.percent:g}% of the pot", *bounds])
        yield SignLine("Commission", text, rules.commission_base.clause)
    if charges.per_hand:
        yield SignLine("Fee for a hand", f"{sign.text(charges.per_hand)} from each player", rules.hand_fee.clause)
    if charges.extra_boards:
        yield SignLine("Fee to run it again", sign.text(charges.extra_boards), rules.board_fee.clause)
    if charges.jackpot:
        yield SignLine("Jackpot fee", f"{sign.text(charges.jackpot)} from the pot", rules.jackpot_fee.clause)
    if charges.per_hour:
        text = f"{sign.text(charges.per_hour)} an hour from each player, in advance and with no refund"
        yield SignLine("Time charge", text, rules.time_charge.clause)
    if charges.sitting:
        yield SignLine("Sitting fee", sign.text(charges.sitting), rules.sitting_fee.clause)
    if charges == Commission():
        yield SignLine("Commission", "None")


def _clock(terms: Terms) -> Iterator[SignLine]:
    sign, rules, fee = terms.sign, terms.rules, terms.sign.commission.extra_time
    if sign.shot_clock:
        yield SignLine("Shot clock", f"{sign.shot_clock} seconds a turn", rules.shot_clock.clause)
    if sign.extension:
        most = "" if rules.most_extensions.value == "none" else f", at most {rules.most_extensions.value} times a round"
        text = f"{sign.extension} seconds for {sign.text(fee) if fee else 'nothing'}{most}"
        yield SignLine("More time", text, rules.extra_time_fee.clause)
