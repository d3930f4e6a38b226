"""The latest hand, as a console draws it. It holds no card that the table has not seen, since none is entered."""

from msgspec import Struct, field

from floorcall.cards import Card
from floorcall.engine import Move, Remark, State, View, assess, commentary, results, still_to_show, view_of
from floorcall.engine import facts as f
from floorcall.room.live import entries, prompts
from floorcall.room.live.clocks import running_clock
from floorcall.room.live.hand import LiveHand
from floorcall.room.live.rabbit_hunts import cards_to_hunt
from floorcall.room.live.table import LiveTable
from floorcall.rulebooks import either, how_many
from floorcall.rulings import Possible, Referee, high_named, possible_mishaps, pots_to_award


class Turn(Struct):
    player: int
    can: tuple[Move, ...]
    call: int
    least: int | None
    most: int | None  # None too where only an uncounted stack limits it
    opened: bool  # so a wager is a raise
    quick: dict[str, int]  # totals for the round, by name


class Dealing(Struct):
    what: str
    up: list[str]  # whom each up card goes to
    may_skip: bool


class HandView(Struct):
    number: int
    names: list[str]
    cards: View
    over: bool
    remarks: list[Remark]
    ruling: list[Remark] = field(default_factory=list)
    ruling_is_new: bool = False
    result: list[Remark] = field(default_factory=list)
    working: list[Remark] = field(default_factory=list)
    prompts: list[Remark] = field(default_factory=list)
    undo: str | None = None
    turn: Turn | None = None
    dealing: Dealing | None = None
    showdown: bool = False
    splits: bool = False  # between high and low
    pots_to_award: list[int] = field(default_factory=list)  # those whose high or low the dealer has yet to name
    high_named: list[int] = field(default_factory=list)  # in the first of those, if only its low is wanted
    to_show: list[tuple[int, int]] = field(default_factory=list)  # in order, each with its number of unknown cards
    skipped: list[int] = field(default_factory=list)  # the positions of board cards not yet entered
    seen: list[Card] = field(default_factory=list)
    substantial_action: Remark | None = None
    clock_seconds: int = 0  # 0: it is for a supervisor to choose, or to start
    clock_clause: str = ""
    clock_runs: bool = False
    may_buy_time: bool = False
    cards_to_hunt: int = 0
    mishaps: list[Possible] = field(default_factory=list)


def hand_view(table: LiveTable, hand: LiveHand) -> HandView:
    terms, facts, names = hand.terms, hand.facts, hand.names
    if hand.voided:
        facts += [f.Voided(tuple(hand.stacks))]
    cards = view_of(terms, facts, (), None, None)
    told = [fact for fact in facts if not isinstance(fact, f.BoardDealt) or any(fact.faces)]  # or the board was skipped
    view = HandView(hand.number, names, cards, not hand.in_play, list(commentary(terms, told, names)))
    if entries.can_undo(table) and not table.layout.closed:
        view.undo = prompts.latest_entry(hand)
    if summary := hand.summary:
        cards.pot, cards.pots, cards.commission, cards.over = summary.pot, [], summary.commission, True
        for player in cards.players:
            player.bet, player.cards, player.last_move = 0, [], None
        view.result, view.working = list(summary.working[:1]), list(summary.working[1:])
        view.remarks += summary.working
        return view
    _add_ruling(view, hand)
    if hand.result:
        void = Remark(f"The hand is void. {hand.voided or ''}".strip())
        view.result = [void] if cards.void else list(results(terms, facts, names))
        view.prompts = list(prompts.after_a_hand(hand))
        view.working += _to_give_back(hand, facts)
    if table.referee and not table.layout.closed:
        view.mishaps, view.clock_runs = possible_mishaps(table.referee), running_clock(table) is not None
        view.cards_to_hunt = cards_to_hunt(table)
        _add_play(view, hand, table.referee)
    return view


def _to_give_back(hand: LiveHand, facts: list[f.Fact]) -> list[Remark]:
    """What a void hand returns to each player, since by then their chips lie mixed in the pot."""
    void = next((at for at, fact in enumerate(facts) if isinstance(fact, f.Voided)), None)
    if void is None:
        return []
    before, after = (view_of(hand.terms, facts[:upto], (), None, None) for upto in (void, void + 1))
    if before.over:  # the pot has been pushed
        return []
    owed = [now.stack - was.stack for was, now in zip(before.players, after.players, strict=True)]
    shares = [
        f"{hand.terms.sign.text(chips)} to {hand.names[player]}" for player, chips in enumerate(owed) if chips > 0
    ]
    return [Remark(f"Give back {either(shares, 'and')}.")] if shares else []


def _add_ruling(view: HandView, hand: LiveHand) -> None:
    """The latest tap's rulings, or else an earlier one's, which may take the rest of the hand to carry out."""
    tap = hand.taps[-1]
    steps = entries.rulings_in(hand.names, (fact for each in tap for fact in each.facts))
    if hand.result and not entries.needs_a_ruling(tap):
        view.working = steps  # the commission and the odd chip, which are routine
    elif steps:
        view.ruling, view.ruling_is_new = steps, True
    elif hand.in_play:
        view.ruling = entries.latest_ruling(hand)


def _add_play(view: HandView, hand: LiveHand, referee: Referee) -> None:
    state, rules = referee.state, referee.rules
    pack = state.pack
    view.seen = entries.seen_cards(state)
    view.skipped = [at for at in entries.board_cards(state) if pack.faces[at] is None]
    if not hand.in_play:
        return
    view.prompts = list(prompts.during_a_hand(hand, state))
    view.turn, view.dealing = _turn(hand, state), _dealing(hand, state)
    view.showdown, view.splits = state.phase == "showdown" and not state.due, len(state.terms.halves) > 1
    if waiting := pots_to_award(referee):
        view.pots_to_award, view.high_named = waiting, high_named(referee, waiting[0])
    if state.closed and state.options is None:
        view.to_show = [(player, pack.read(state.hole[player]).count(None)) for player in still_to_show(state)]
    words = "Substantial action" if referee.substantial_action() else "No substantial action yet"
    view.substantial_action = Remark(words, rules.substantial_action.clause)
    view.clock_seconds, view.clock_clause = rules.called_clock_seconds.value, rules.called_clock_seconds.clause
    if view.turn:
        most = rules.most_extensions.value
        view.may_buy_time = most == "none" or referee.extensions[view.turn.player] < most
        if not view.may_buy_time and referee.extensions[view.turn.player]:
            name, bought = hand.names[view.turn.player], how_many(referee.extensions[view.turn.player], "extension")
            words = f"{name} has had {bought}, and may buy no more this round."
            view.prompts.append(Remark(words, rules.most_extensions.clause))
    if state.sign.commission.percent and view.cards.pots:
        view.cards.commission += sum(assess(state.terms, [pot.amount for pot in view.cards.pots]))


def _turn(hand: LiveHand, state: State) -> Turn | None:
    if (options := state.options) is None:
        return None
    player, least, most = options.player, options.min_to, options.max_to
    turn = Turn(player, options.can, options.call, least, most, state.round.level > 0, {})
    if "raise" in options.can and least and most:
        level, chip = state.round.level, state.sign.chip
        pot, everything = state.pot + options.call, state.bets[player] + state.stacks[player]
        sizes = {"Min": least, "½ pot": level + pot // 2 // chip * chip, "Pot": level + pot // chip * chip}
        if most < everything:
            sizes["Max"] = most
        elif not hand.is_counted(player):
            turn.most = None
        for name, total in sizes.items():
            if least <= total <= most and total < everything and total not in turn.quick.values():
                turn.quick[name] = total
    return turn


def _dealing(hand: LiveHand, state: State) -> Dealing | None:
    if not state.due:
        return None
    due = state.due[0]
    each = "".join(due.packets).count("u")
    up = [name for name in [hand.names[player] for player in due.players] or [""] for _ in range(each)]
    what = f"Deal {'the ' * (not due.players)}{state.street.name}"
    if state.street.discard == "draw":
        what = f"Serve {hand.names[due.players[0]]} {due.each}"
    elif due.board:
        what = f"Deal to board {due.board + 1}"
    return Dealing(what, up, not up or entries.why_cards_are_needed(state) is None)
