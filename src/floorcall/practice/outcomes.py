"""What a ruling came to, in a line.

The line is read from where the chips and cards ended up, and not from the ruling's words. So rulebooks that come to
the same thing get the same line, and two different lines are two different rulings.
"""

from collections import defaultdict

from msgspec.structs import replace

from floorcall.cards import cards_in_words
from floorcall.engine import Options, State, choices, facts, outcome
from floorcall.histories import Line, RecordedHand, ReplayedHand, replay
from floorcall.practice.situations import SEATS, SUBJECT, Reads
from floorcall.rulings import Pushes, Says

VOID = "The hand is void, and every wager goes back."


def incident_outcome(reads: Reads, before: State, after: State, hand: RecordedHand) -> str:
    """`before` is the hand as the incident began, and `after` is all of `hand`."""
    ended = outcome(after.facts)
    if isinstance(ended, facts.Voided):
        return VOID
    if reads == "commission":
        taken = ended.commission if ended else 0
        return f"The commission is {after.sign.text(taken)}." if taken else "There is no commission."
    if reads == "cards" and SUBJECT in after.live:
        return _cards(before, after)
    action = _action(before, after, hand)
    return f"{clock_length(after)}. Then {action}" if reads == "clock" else action


def hand_outcome(played: ReplayedHand, state: State) -> str:
    """How a whole hand stands at its last line."""
    names, text = played.hand.players, state.sign.text
    if played.status == "void":
        return VOID
    if isinstance(ended := outcome(state.facts), facts.Ended):
        gains = [after - before for before, after in zip(played.hand.stacks, ended.stacks, strict=True)]
        parts = [f"{name} gains {text(gain)}" for name, gain in zip(names, gains, strict=True) if gain > 0]
        house = f"; the commission is {text(ended.commission)}" if ended.commission else ""
        return f"{', '.join(parts) or 'Nobody gains'}{house}."
    pot = f"The pot is {text(state.pot)}."
    if state.options:
        return f"{pot} {names[state.options.player]} {_may(state, state.options)}."
    return f"{pot} {'The dealer is next' if state.due else 'Too few cards are known to name a winner'}."


def clock_length(state: State) -> str:
    seconds = state.rules.called_clock_seconds.value
    return f"The clock runs {seconds} seconds" if seconds else "The supervisor sets the time"


def _action(before: State, after: State, hand: RecordedHand) -> str:
    name, text = SEATS[SUBJECT], after.sign.text
    if SUBJECT not in after.live:
        lost = before.holdings()[SUBJECT] - after.holdings()[SUBJECT]
        if lost < 0:
            return f"{name} is out of the hand, and gets back {text(-lost)}."
        cost = f"and the {text(lost)} stays in the pot" if lost else "at no further cost"
        return f"{name} is out of the hand, {cost}."
    if after.options and after.options.player == SUBJECT:
        return f"{name} {_may(after, after.options)}{_on_folding(after, hand)}."
    for fact in reversed(after.facts[len(before.facts) :]):
        if isinstance(fact, facts.Raised) and fact.player == SUBJECT:
            return f"{name} {'raises to' if after.bets[0] else 'bets'} {text(fact.to)}."
        if isinstance(fact, facts.Called) and fact.player == SUBJECT:
            return f"{name} calls {text(fact.amount)}."
    return f"{name} checks."


def _may(state: State, options: Options) -> str:
    verb = "may" if options.can[1:] else "must"
    no_limit = options.max_to == state.bets[options.player] + state.stacks[options.player] != options.min_to
    if "raise" in options.can and no_limit:
        return f"{verb} {choices(state, replace(options, max_to=options.min_to))} or more"
    return f"{verb} {'only ' * (options.can == ('fold', 'call'))}{choices(state, options)}"


def _on_folding(state: State, hand: RecordedHand) -> str:
    """What becomes of chips already put out, which is found by folding."""
    reports = [line.report for line in hand.lines]
    if not any(isinstance(report, Pushes) or (isinstance(report, Says) and report.amount) for report in reports):
        return ""
    folded = replay(replace(hand, lines=[*hand.lines, Line("fold", SUBJECT)]), state.sign.rulebook).state or state
    lost = state.holdings()[SUBJECT] - folded.holdings()[SUBJECT]
    return f", and a fold loses {state.sign.text(lost)}" if lost else ", and a fold costs nothing more"


def _cards(before: State, after: State) -> str:
    taken_back = [at for at in before.boards[0] if at not in after.boards[0]]
    turned = [at for fact in after.facts[len(before.facts) :] if isinstance(fact, facts.Turned) for at in fact.at]
    fates = defaultdict[str, list[str]](list)
    for at in dict.fromkeys([*taken_back, *turned]):
        fates[_fate(after, at)] += after.pack.known([at])
    sentences = [
        fate.format(cards=cards_in_words(faces), be="are" if faces[1:] else "is") for fate, faces in fates.items()
    ]
    return " ".join(sentences) or "The cards stand, and play goes on."


def _fate(state: State, card: int) -> str:
    """A sentence with places for the `cards` that share this fate, and for the verb to `be`."""
    pack = state.pack
    for number, amendment in state.amendments.items():
        if card in (amendment.reshuffle or ()):
            return _reshuffled(state, number, amendment.reshuffle or [], burns=not amendment.burnt)
    if card in pack.retired:
        return _reshuffled(state, state.street_number, [], burns=any(due.burn for due in state.due))
    if card in pack.burns:
        return "{cards} {be} used as the burn."
    if card in pack.muck:
        return "{cards} {be} mucked, and the next card is used."
    if card in pack.stub:
        return "{cards} {be} the next card, and the betting is capped."
    return "The exposed {cards} {be} kept, and play goes on."


def _reshuffled(state: State, number: int, held: list[int], *, burns: bool) -> str:
    street = state.terms.game.streets[number]
    burn = "" if not street.burn else ", with a fresh burn" if burns else ", with no new burn"
    if number > state.street_number + 1:
        return f"{{cards}} {{be}} set aside, and shuffled in only for the {street.name}{burn}."
    cards = "{cards} {be}" if all(state.pack.read(held)) else "{cards} and the burn are"
    return f"{cards} shuffled back before the {street.name} is dealt{burn}."
