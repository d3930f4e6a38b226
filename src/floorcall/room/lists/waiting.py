"""Keeping the lists: taking names, paging, skipping, and opening or closing a list."""

from floorcall.room.durations import MINUTE_MS
from floorcall.room.lists import board as b
from floorcall.room.lists.board import Board, Entry, Page
from floorcall.room.lists.games import Game, RunningTable
from floorcall.room.players import Profile, Who, check_may_wait
from floorcall.room.players.register import public_name
from floorcall.room.staff import StaffMember, require, require_at_least, unattended_act
from floorcall.rulebooks import Refusal, Rules

MOST_LISTS, MOST_NAMES = 40, 200


def open_list(board: Board, member: StaffMember, game: Game, rules: Rules, now_ms: int) -> None:
    _require_keeper(member, rules)
    if game.key in board.lists:
        raise Refusal("list-open", f"There is already a list for {game}.")
    if len(board.lists) >= MOST_LISTS:
        raise Refusal("too-many-lists", f"There can be at most {MOST_LISTS} lists. Close one first.")
    board.record(b.ListOpened(now_ms, game))
    board.record(member.act(f"opened a list for {game}", clause=rules.waiting_list.clause))


def close_list(board: Board, member: StaffMember, game: Game, rules: Rules, now_ms: int) -> None:
    require(member, "rule")
    if game.key not in board.lists:
        raise Refusal("no-such-list", f"Nobody is waiting for {game}.")
    names = ", ".join(str(entry.who) for entry in board.lists[game.key].entries)
    board.record(b.ListClosed(now_ms, game))
    board.record(member.act(f"cleared the list for {game}", before=names, clause=rules.waiting_list.clause))


def join(
    board: Board, member: StaffMember, player: Profile, game: Game, picked_up_ms: int | None, rules: Rules, now_ms: int
) -> None:
    """`picked_up_ms` is when their chips were picked up in this game, if that is how they last left a table."""
    _require_keeper(member, rules)
    check_may_wait(player, rules, now_ms)
    check_group(player, game, rules)
    waiting = board.lists.get(game.key)
    if waiting and waiting.entry(player.id):
        raise Refusal("on-the-list", f"{player.who} is already on the list for {game}.")
    if waiting and len(waiting.entries) >= MOST_NAMES:
        raise Refusal("list-full", f"A list can hold at most {MOST_NAMES} names.")
    grace, at_top, why, clause = rules.top_of_list_minutes, False, "", rules.waiting_list.clause
    if picked_up_ms is not None and grace.value != "none":
        at_top = now_ms - picked_up_ms <= grace.value * MINUTE_MS
        why = f"Back {'within' if at_top else 'after more than'} {grace.value} minutes of being picked up"
        clause = grace.clause
    board.record(b.Joined(now_ms, game, player.who, at_top))
    place = 1 if at_top else len(board.lists[game.key].entries)
    board.record(member.act(f"put {player.who} on the list for {game}", why, after=f"Place {place}", clause=clause))


def check_group(player: Profile, game: Game, rules: Rules) -> None:
    if not player.details.in_group(game.group):
        message = f"This game is reserved for the group {game.group}, and {player.who} is not in it."
        raise Refusal("reserved", message, rules.reserved_game.clause)


def page(board: Board, member: StaffMember, game: Game, player: str, rules: Rules, now_ms: int) -> None:
    entry, minutes = _entry(board, member, game, player, rules), rules.page_minutes.value
    if entry.page:
        raise Refusal("paged", f"{entry.who} has already been paged.")
    clause = rules.waiting_list.clause
    board.record(b.Paged(now_ms, game, player, Page(now_ms, now_ms + minutes * MINUTE_MS, clause)))
    board.record(member.act(f"paged {entry.who} for {game}", after=f"{minutes} min to answer", clause=clause))


def answer(board: Board, member: StaffMember, game: Game, player: str, rules: Rules, now_ms: int) -> None:
    """Stop the clock for a player who is on their way to the seat."""
    entry = _entry(board, member, game, player, rules)
    if not entry.page:
        raise Refusal("not-paged", f"{entry.who} is not being paged.")
    board.record(b.Answered(now_ms, game, player))
    board.record(member.act(f"noted that {entry.who} answered the page for {game}"))


def skip(board: Board, member: StaffMember, game: Game, player: str, rules: Rules, now_ms: int) -> None:
    entry = _entry(board, member, game, player, rules)
    before, after = _send_to_end(board, game, entry.who, now_ms)
    board.record(member.act(f"skipped {entry.who} for {game}", "", before, after, rules.waiting_list.clause))


def page_runs_out(board: Board, now_ms: int) -> None:
    if first := board.first_page():
        game, who, page = first
        before, after = _send_to_end(board, game, who, now_ms)
        what, why = f"skipped {who} for {game}", "No answer to the page"
        board.record(unattended_act("The clock", what, why, before, after, page.clause))


def remove(board: Board, member: StaffMember, game: Game, player: str, rules: Rules, now_ms: int) -> None:
    entry = _entry(board, member, game, player, rules)
    before = _place(board, game, entry.who)
    board.record(b.Left(now_ms, game, player))
    board.record(member.act(f"took {entry.who} off the list for {game}", before=before))


def strike_off(board: Board, player: str, now_ms: int) -> None:
    """From every list and request, as the effect of an act that is recorded elsewhere."""
    for game, _ in board.entries_of(player):
        board.record(b.Left(now_ms, game, player))
    if player in board.requests:
        board.record(b.RequestEnded(now_ms, player))


def clear_names_before(board: Board, member: StaffMember, since_ms: int, now_ms: int) -> None:
    require(member, "rule")
    left = [(each.game, one.who) for each in board.lists.values() for one in each.entries if one.since_ms < since_ms]
    for game, who in left:
        board.record(b.Left(now_ms, game, who.id))
    if left:
        names = ", ".join(dict.fromkeys(str(who) for _, who in left))
        board.record(member.act("took the names of an earlier night off the lists", before=names))


def rename(board: Board, who: Who, now_ms: int) -> None:
    if who.id in board.requests or board.entries_of(who.id):
        board.record(b.Renamed(now_ms, who))


def reserve(board: Board, member: StaffMember, table: RunningTable, group: str, now_ms: int) -> None:
    """A blank group opens the table to anybody again. Those already seated stay."""
    require(member, "rule")
    old, new = board.reserved.get(table.id, ""), group_name(group)
    if new != old:
        board.record(b.Reserved(now_ms, table.id, new))
        what, clause = f"{table.name}: changed who may join", table.rules.reserved_game.clause
        board.record(member.act(what, "", old or "Anybody", new or "Anybody", clause))


def group_name(text: str) -> str:
    return public_name(text, "A group's name") if text.strip() else ""


def _require_keeper(member: StaffMember, rules: Rules) -> None:
    require_at_least(member, rules.lists_kept_by, "keep the lists")


def _entry(board: Board, member: StaffMember, game: Game, player: str, rules: Rules) -> Entry:
    _require_keeper(member, rules)
    waiting = board.lists.get(game.key)
    if entry := waiting and waiting.entry(player):
        return entry
    raise Refusal("not-on-the-list", f"That player is no longer on the list for {game}.")


def _place(board: Board, game: Game, who: Who) -> str:
    return f"Place {[entry.who for entry in board.lists[game.key].entries].index(who) + 1}"


def _send_to_end(board: Board, game: Game, who: Who, now_ms: int) -> tuple[str, str]:
    before = _place(board, game, who)
    board.record(b.Skipped(now_ms, game, who.id))
    return before, _place(board, game, who)
