"""What the dealer should do now, in words, each with its clause."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from floorcall.cards import cards_in_words
from floorcall.engine import Deal, Identify, Remark, State, commentary, still_to_show
from floorcall.engine import facts as f
from floorcall.room.live.decks import for_next_hand
from floorcall.room.live.entries import short_title
from floorcall.room.live.hand import LiveHand
from floorcall.room.live.lineup import is_redeal
from floorcall.room.live.table import LiveTable
from floorcall.rulebooks import Terms, either, how_many
from floorcall.rulings import Awards, Mishap


def before_a_hand(table: LiveTable, terms: Terms, button: str) -> Iterator[Remark]:
    rules, decks = terms.rules, for_next_hand(table.layout.decks, after_a_hand=table.layout.hands > 0)
    if is_redeal(table) and table.layout.placed_button is None:
        yield Remark("Deal again, with the same button and blinds.", rules.redeal.clause)
    if decks.in_play and decks.in_shuffler:
        yield Remark(f"Take the {decks.in_play.colour} deck from the shuffler.", rules.two_decks.clause)
    else:
        yield Remark("Shuffle.", rules.shuffle.clause)
    where = ", more than one card from either end" if rules.cut.value == "away-from-ends" else ""
    if rules.cut_by.value == "button-offered":
        yield Remark(f"Offer {button} the cut{where}. If they decline, cut it yourself.", rules.cut_by.clause)
    else:
        yield Remark(f"Cut it yourself{where}.", rules.cut.clause)


def jackpot_fee(table: LiveTable, terms: Terms, now_ms: int) -> Iterator[Remark]:
    linked = table.layout.jackpot
    if terms.sign.commission.jackpot and (linked is None or linked.offer.has_ended(now_ms)):
        yield Remark("Take no jackpot fee: this table is not playing for a jackpot.", terms.rules.jackpot_fee.clause)


def during_a_hand(hand: LiveHand, state: State) -> Iterator[Remark]:
    rules, options, names = state.rules, state.options, hand.names
    if _betting_has_just_ended(hand, state):
        yield Remark("Gather the bets into the pot.", rules.gathering_bets.clause)
    if state.due:
        yield from _dealing(state, names)
    elif state.phase == "showdown" and isinstance(hand.reports[-1].report, Awards):
        yield Remark("A side pot is still to be won. Name the next best hand.", rules.side_pots.clause)
    elif state.phase == "showdown":
        waiting = [names[player] for player in still_to_show(state)]
        yield Remark(
            f"Showdown: {waiting[0]} shows {'next' if state.tabled else 'first'}.", rules.called_must_show.clause
        )
    elif options and state.phase == "discard":
        what = "discards one card." if state.street.discard == "one" else "draws how many?"
        yield Remark(f"{names[options.player]} {what}", rules.discarding.clause)
    elif options and state.phase == "run":
        yield Remark(f"How many boards does {names[options.player]} want?", rules.boards_agreed_by.clause)
    elif options:
        if state.narrowed and state.narrowed[0] is options:
            yield Remark(state.narrowed[1].message, state.narrowed[1].clause)
        if isinstance(state.facts[-1], f.Folded):
            yield Remark(
                f"Count the cards of {names[state.facts[-1].player]} into the muck.", rules.gathering_bets.clause
            )


def _betting_has_just_ended(hand: LiveHand, state: State) -> bool:
    """With chips in front of the players."""
    acted = any(isinstance(fact, f.Folded | f.Checked | f.Called) for each in hand.taps[-1] for fact in each.facts)
    return acted and state.phase != "bet" and state.round.level > 0


def _dealing(state: State, names: Sequence[str]) -> Iterator[Remark]:
    rules, due = state.rules, state.due[0]
    since = takewhile(lambda fact: not isinstance(fact, f.Dealt | f.BoardDealt), reversed(state.facts))
    if shuffled := next((fact for fact in since if isinstance(fact, f.Shuffled) and fact.gathered), None):
        if state.street.discard == "draw":
            yield Remark("Shuffle the discards with what is left of the stub, and cut.", rules.reshuffle.clause)
        else:
            known = cards_in_words(state.pack.known(shuffled.gathered))
            yield Remark(f"Shuffle {known or 'the cards that go back'} into the stub, and cut.")
    burn = "Burn one, then" if due.burn else "No burn:" if state.street_number else "Now"
    cards = how_many(due.each, "card")
    if state.street.discard == "draw":
        what = f"serve {names[due.players[0]]} {cards}"
    elif due.players:
        sides = "".join(due.packets)
        counts = [f"{sides.count(side)} {word}" for side, word in (("d", "down"), ("u", "up")) if side in sides]
        what = f"deal {either(counts, 'and')} to each player, starting with {names[due.players[0]]}"
    else:
        named = state.street.board and not due.board and due.each == state.street.board
        what = f"deal the {state.street.name}" if named else f"turn up {cards}"
        what += f" on board {due.board + 1}" if due.board else ""
    yield Remark(f"{burn} {what}.", rules.dealing.clause)


def after_a_hand(hand: LiveHand) -> Iterator[Remark]:
    rules, facts = hand.terms.rules, hand.facts
    if hand.summary or not isinstance(hand.result, f.Ended):
        return
    if any(isinstance(fact, f.Awarded) and fact.half for fact in facts):
        yield Remark("Muck the losing hands, then push the pot.", rules.losers_mucked.clause)
        yield Remark("Leave the winning hand face up until then.", rules.winner_face_up.clause)
    elif hand.rabbit_hunt:
        words = f"The rabbit hunt showed {cards_in_words(hand.rabbit_hunt)}, and changes nothing."
        yield Remark(words, rules.rabbit_hunt.clause)
    elif sum(isinstance(fact, f.StreetBegan) for fact in facts) < len(hand.terms.game.streets):
        yield Remark("Push the pot, and deal no more cards.", rules.rabbit_hunt.clause)


def latest_entry(hand: LiveHand) -> str:
    """What an undo would take back."""
    tap = hand.taps[-1]
    if hand.summary or not tap:
        return "The pot and the winner"
    match tap[-1].report:
        case Mishap(kind):
            return short_title(kind)
        case Deal():
            return "The cards dealt"
        case Identify():
            return "The cards entered"
        case Awards():
            return "The winner named"
    facts = hand.facts
    earlier = facts[: len(facts) - sum(len(each.facts) for each in tap)]
    remarks = list(commentary(hand.terms, facts, hand.names))[len(list(commentary(hand.terms, earlier, hand.names))) :]
    return remarks[0].text.removesuffix(".") if remarks else "The last entry"
