"""The effects of sanctions on the hand, the seats and the register."""

from floorcall.room import players
from floorcall.room.incidents.incident import Case, Person
from floorcall.room.incidents.report import Report, Scene
from floorcall.room.incidents.topics import SANCTIONS
from floorcall.room.lists.waiting import strike_off
from floorcall.room.live import LiveTable
from floorcall.room.live import commands as c
from floorcall.room.money import in_chips
from floorcall.rulebooks import Refusal
from floorcall.rulebooks.settings import Sanction
from floorcall.rulings import KINDS, Mishap

_RULINGS = {"dead-hand": "dead", "void-wager": "void", "pot-forfeit": "forfeit"}
ON_THE_HAND = (*_RULINGS, "void-hand")


def impose(case: Case, scene: Scene, report: Report, allowed: dict[Sanction, str]) -> None:
    """In the order of `allowed`, which has a hand killed before its player is unseated."""
    if barred := [sanction for sanction in report.sanctions if sanction not in allowed]:
        message = f"This rulebook does not allow that here: {SANCTIONS[barred[0]].lower()}."
        raise Refusal("no-such-sanction", message, case.incident.clause)
    if sum(sanction in ON_THE_HAND for sanction in set(report.sanctions)) > 1:
        raise Refusal("sanctions", "Choose only one thing to happen to the hand.")
    for sanction, clause in allowed.items():
        if sanction in report.sanctions:
            words = _carry_out(sanction, clause, case, scene, report)
            held = case.incident.detained or sanction == "detention"
            case.add(scene.member, scene.now_ms, f"{SANCTIONS[sanction]}{words}.", clause, detained=held)


def _carry_out(sanction: Sanction, clause: str, case: Case, scene: Scene, report: Report) -> str:
    """Returns anything that the entry should add to the sanction's name."""
    why = f"{case.incident.title} ({case.incident.clause})."
    if sanction == "void-hand":
        table = table_with_hand(scene, report)
        scene.tell(table, c.Enter(table.token, Mishap("fraud", choice="void"), why))
    for person in report.people:
        if sanction in _RULINGS:
            _rule_out(table_with_hand(scene, report), scene, person, _RULINGS[sanction], why, clause)
        elif sanction == "exclusion":
            _exclude(scene, person, why, report.until_ms)
        if sanction in ("removal", "exclusion", "detention"):
            unseat(scene, person, report)
    if sanction == "exclusion":
        return f", until {'further notice' if report.until_ms is None else scene.house.when(report.until_ms)}"
    return ""


def table_with_hand(scene: Scene, report: Report) -> LiveTable:
    table = scene.table
    if table is None or table.hand is None:
        raise Refusal("no-hand", "Choose a table at which a hand has been dealt.")
    if table.layout.hands != report.hand:
        message = f"Hand {table.layout.hands} has begun since you filled this in, and earlier hands are final."
        raise Refusal("final", message, scene.rules.result_final.clause)
    return table


def _rule_out(table: LiveTable, scene: Scene, person: Person, choice: str, why: str, clause: str) -> None:
    referee, breach = table.following()[1], KINDS["breach"]
    player = None if person.seat is None else table.player_in(person.seat)
    if player is None or player not in referee.state.live:
        raise Refusal("not-in-hand", f"{person.name} holds no cards in this hand.", clause)
    if not breach.possible(referee) or choice not in breach.choices(referee, [player]):
        message = f"Nobody is contesting the pot with {person.name}. The hand can still be voided for cheating."
        raise Refusal("uncontested", message, clause)
    scene.tell(table, c.Enter(table.token, Mishap("breach", (player,), choice=choice), why))


def _exclude(scene: Scene, person: Person, why: str, until_ms: int | None) -> None:
    player = scene.registered(person)
    if until_ms is not None and player.profile.excluded(max(until_ms, scene.now_ms)):
        message = f"{person.name} is already excluded for longer. To shorten that, go to the register."
        raise Refusal("excluded", message)
    players.exclude(player, scene.member, why, until_ms, scene.house, scene.now_ms)
    strike_off(scene.board, player.id, scene.now_ms)


def unseat(scene: Scene, person: Person, report: Report) -> None:
    """From whichever table they are at, if any."""
    if found := scene.seat_of(person):
        table, seat = found
        if occupant := table.layout.seats[seat]:
            cents = report.counted.get(seat) if table is scene.table else None
            if cents is None and occupant.stack is None:
                raise Refusal("count", f"Count the stack of {person.name} at {table.layout.name}, for the books.")
            chips = None if cents is None else in_chips(table.layout.sign, cents, table.layout.name)
            scene.tell(table, c.Unseat(seat, chips))
