"""Looking after the decks: checking, securing, counting and changing them."""

from msgspec.structs import replace

from floorcall.room.live import commands as c
from floorcall.room.live.entries import enter
from floorcall.room.live.events import DecksChanged
from floorcall.room.live.layout import Deck, Decks
from floorcall.room.live.table import LiveTable
from floorcall.room.live.wording import put_on_record
from floorcall.room.staff import StaffMember
from floorcall.room.typed import note
from floorcall.rulebooks import Refusal, Terms, either
from floorcall.rulebooks.settings import DeckReason
from floorcall.rulings import Mishap

REASONS: dict[DeckReason, str] = {
    "unfit": "a card is damaged or missing",
    "majority": "most of the players ask",
    "house": "the house chooses to",
}
MOST_SECURED = 12


def deck_objection(table: LiveTable, terms: Terms) -> Refusal | None:
    """What must be done about the deck before a hand on these terms."""
    decks, rules, hand = table.layout.decks, terms.rules, table.hand
    if decks.in_play is None or decks.in_play.cards != len(terms.cards):
        message = f"Check a deck of {len(terms.cards)} cards before it is used."
        return Refusal("check-deck", message, rules.deck_checked.clause)
    if decks.in_play.faulty:
        return Refusal(
            "change-deck", "The deck is not complete. Change it before the next hand.", rules.fouled_deck.clause
        )
    grounds = {"player-exposes": rules.exposed_by_player.clause, "fouled-deck": rules.fouled_deck.clause}
    for each in hand.reports if hand and decks.counted_after < hand.number else ():
        if isinstance(each.report, Mishap) and each.report.kind in grounds:
            return Refusal("count-deck", "Count the deck before the next hand.", grounds[each.report.kind])
    return None


def for_next_hand(decks: Decks, after_a_hand: bool) -> Decks:
    """With a shuffler, the two decks take turns."""
    if after_a_hand and decks.in_shuffler:
        return replace(decks, in_play=decks.in_shuffler, in_shuffler=decks.in_play)
    return decks


def bring_deck(table: LiveTable, member: StaffMember, command: c.BringDeck, terms: Terms) -> None:
    decks, rules, deck = table.layout.decks, terms.rules, Deck(command.colour, len(terms.cards))
    secured = list(decks.secured)
    if not command.checked:
        if command.to == "secure" or deck not in secured:
            raise Refusal("check-deck", "Check that deck, card by card, first.", rules.deck_checked.clause)
        secured.remove(deck)
    before, why = _in_words(decks), "Checked card by card." if command.checked else "Checked earlier, and secured."
    if command.to == "secure":
        if len(secured) >= MOST_SECURED:
            raise Refusal("too-many-decks", f"A table keeps at most {MOST_SECURED} spare decks.")
        secured.append(deck)
        what, clause = "checked and secured a deck", rules.decks_secured.clause
    elif table.in_play:
        raise Refusal("in-hand", "A deck is changed only between hands.", rules.dealer_changes_deck.clause)
    elif command.to == "shuffler":
        if not rules.two_decks.value:
            raise Refusal("one-deck", "Only one deck is used at a table.", rules.two_decks.clause)
        decks = replace(decks, in_shuffler=deck)
        what, clause = "put a second deck in the shuffler", rules.two_decks.clause
    else:
        what, clause = "brought in a deck", rules.deck_checked.clause
        if decks.in_play and decks.in_play.cards == deck.cards:
            reason, clause = _check_change(member, command, decks.in_play, terms)
            what, why = "changed the deck", f"{reason.capitalize()}. {why}"
        second = decks.in_shuffler if decks.in_shuffler and decks.in_shuffler.cards == deck.cards else None
        decks = replace(decks, in_play=deck, in_shuffler=second, counted_after=table.layout.hands)
    if decks.in_shuffler and decks.in_play and decks.in_shuffler.colour == decks.in_play.colour:
        raise Refusal("deck-colour", "The two decks must be of different colours.", rules.two_decks.clause)
    decks = replace(decks, secured=tuple(secured))
    table.record(DecksChanged(decks))
    put_on_record(table, member, what, why, before, _in_words(decks), clause)


def _check_change(member: StaffMember, command: c.BringDeck, old: Deck, terms: Terms) -> tuple[str, str]:
    """The reason in words, and the clause that allows it."""
    rules, reason = terms.rules, command.reason
    by_dealer, by_floor = rules.dealer_changes_deck, rules.floor_changes_deck
    if reason is None or reason not in (*by_dealer.value, *by_floor.value):
        allowed = [REASONS[each] for each in (*by_dealer.value, *by_floor.value)]
        message = f"The deck is changed only when {either(allowed)}." if allowed else "The deck is not changed."
        raise Refusal("deck-reason", message, by_dealer.clause)
    if reason not in by_dealer.value and not member.may("rule"):
        raise Refusal("needs-floor", "That change of deck is for a supervisor. Call the floor.", by_floor.clause)
    if rules.new_deck_colour.value and command.colour == old.colour:
        raise Refusal("deck-colour", f"The new deck must not be {old.colour} too.", rules.new_deck_colour.clause)
    if rules.old_deck_counted.value and not (command.old_counted or old.faulty):
        raise Refusal("count-deck", "First prove that the old deck is complete.", rules.old_deck_counted.clause)
    return REASONS[reason], by_dealer.clause if reason in by_dealer.value else by_floor.clause


def stop_shuffler(table: LiveTable, member: StaffMember) -> None:
    old = table.layout.decks
    if old.in_shuffler is None:
        raise Refusal("no-deck", "There is no second deck.")
    table.record(DecksChanged(new := replace(old, in_shuffler=None)))
    put_on_record(table, member, "took away the second deck", "", _in_words(old), _in_words(new))


def count_deck(table: LiveTable, member: StaffMember, command: c.CountDeck) -> None:
    """At any time. A wrong count puts the deck out of use, and voids a hand in play unless that is a choice."""
    decks, rules, why = table.layout.decks, table.terms.rules, note(command.why)
    deck = decks.in_play
    if deck is None:
        raise Refusal("no-deck", "There is no deck in play to count.", rules.deck_checked.clause)
    faulty = command.cards != deck.cards
    counted_after = decks.counted_after if table.in_play else table.layout.hands
    table.record(DecksChanged(replace(decks, in_play=replace(deck, faulty=faulty), counted_after=counted_after)))
    expected, found = f"{deck.cards} cards expected", f"{command.cards} cards counted"
    put_on_record(table, member, f"counted the {deck.colour} deck", why, expected, found, rules.deck_count.clause)
    if faulty and table.in_play and rules.fouled_deck.value == "void":
        enter(table, member, Mishap("fouled-deck"), f"{found}, and {expected}.")


def _in_words(decks: Decks) -> str:
    places = [(decks.in_play, "in play"), (decks.in_shuffler, "in the shuffler")]
    places += [(deck, "secured") for deck in decks.secured]
    return ", ".join(f"{deck.colour} {place}" for deck, place in places if deck) or "no deck"
