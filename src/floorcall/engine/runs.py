"""Running the rest of the board more than once, by agreement, when no more betting is possible."""

from floorcall.engine.facts import RunsChosen
from floorcall.engine.stages import board_cards
from floorcall.engine.state import Options, Pot, State
from floorcall.rulebooks import IllegalAction, IllegalSign, Street, check_boards


def offer_boards(state: State) -> None:
    """Put the question, once, at the first moment when only board cards are to come and the stub holds them twice."""
    if state.runs or not state.closed or not state.street.board:
        return
    if any(street.discard != "none" for street in _streets_left(state)[1:]) or state.street.hole:
        return
    if _most_boards(state) > 1 and (len(state.live) == 2 or state.rules.boards_agreed_by.value == "each-pot"):
        state.undecided = state.live[:]
        _ask_next(state)


def choose(state: State, player: int, boards: int) -> None:
    """Players may answer in any order."""
    if (
        state.phase != "run"
        or player not in state.undecided
        or type(boards) is not int
        or not 1 <= boards <= _most_boards(state)
    ):
        raise _refusal(state, player, boards)
    state.runs[player] = boards
    state.facts.append(RunsChosen(player, boards))
    state.undecided.remove(player)
    _ask_next(state)
    if state.options is None and (count := max(boards_for(state, pot) for pot in state.pots)) > 1:
        state.boards += [state.boards[0][:] for _ in range(count - 1)]
        every_pot = all(boards_for(state, pot) == count for pot in state.pots)
        times = "twice" if count == 2 else f"{count} times"
        message = f"The board is run {times}" + ("." if every_pot else ", for the pots whose players all agreed.")
        state.rule(state.rules.boards_agreed_by.clause, message)


def boards_for(state: State, pot: Pot) -> int:
    claimants = [player for player in pot.players if player in state.runs]
    return min(state.runs[player] for player in claimants) if len(claimants) > 1 else 1


def plan_later_boards(state: State) -> None:
    """Each later board is dealt whole, with its own burns, after the first is finished."""
    for number, board in enumerate(state.boards[1:], start=1):
        dealt = 0
        for street in state.terms.game.streets:
            dealt += street.board
            if street.board and dealt > len(board):
                state.due.append(board_cards(street, number))


def _ask_next(state: State) -> None:
    state.options = Options(state.undecided[0], ("run",), 0, 1, _most_boards(state)) if state.undecided else None


def _streets_left(state: State) -> tuple[Street, ...]:
    return state.terms.game.streets[state.street_number :]


def _most_boards(state: State) -> int:
    needed = sum(street.burn + street.board for street in _streets_left(state))
    return max(1, min(state.sign.boards, len(state.pack.stub) // needed))


def _refusal(state: State, player: int, boards: int) -> IllegalAction:
    rules = state.rules
    if type(boards) is int:
        try:
            check_boards(state.sign, rules, boards)
        except IllegalSign as barred:
            return IllegalAction(barred.code, barred.message, barred.clause)
    if state.phase == "run" and player in state.undecided:
        message = f"The sign and the stub allow 1 to {_most_boards(state)} boards."
    elif state.closed and len(state.live) > 2 and rules.boards_agreed_by.value == "two-players":
        message = "The board is run again only when exactly two players are left."
    else:
        message = "A player in the hand may ask for more boards once, when the betting is over and cards are to come."
    return IllegalAction("boards", message, rules.boards_agreed_by.clause)
