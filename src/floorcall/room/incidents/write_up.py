"""Writing an incident up. A refusal may come after some effects, so the whole scene is then to be thrown away."""

from collections.abc import Callable

from floorcall.room import players
from floorcall.room.durations import DAY_MS
from floorcall.room.incidents import follow_up
from floorcall.room.incidents.incident import Case, Dispute, Incident
from floorcall.room.incidents.notices import recourse
from floorcall.room.incidents.report import Report, Scene
from floorcall.room.incidents.sanctions import impose, table_with_hand, unseat
from floorcall.room.incidents.topics import DEVICE, ETIQUETTE, SIGNING, Kind, Topic, topic_named
from floorcall.room.live import commands as c
from floorcall.room.staff import require
from floorcall.room.typed import note
from floorcall.rulebooks import Refusal

MOST_PEOPLE = 12
REPEAT_WITHIN_MS = DAY_MS
# A look at a holding takes no typed words, so the cards cannot find their way into the book.
REASONS_TO_LOOK = ("Suspected collusion", "Marked, missing or foreign cards", "A player's query", "A routine check")

_ON_DISPLAY = ("order", "language-game", "rule-change")
ACCOUNT_ASKS: dict[Kind, str] = {
    "dispute": "What is disputed",
    "apart": "The grounds",
    "refused-wager": "The grounds",
    "table-approval": "Who approved it, and the reference",
    "correction": "The error, and how it was put right",
    "notification": "Who was told, and of what",
    "rule-change": "The change, as players will read it",
}


def write_up(case: Case, scene: Scene, report: Report) -> None:
    member, table, topic = scene.member, scene.table, topic_named(scene.rules, report.topic)
    require(member, "rule" if topic.duty == "deal" and (report.sanctions or report.decision) else topic.duty)
    _check(scene, report, topic)
    account = note(report.account)
    incident = Incident(
        id=case.id,
        at_ms=scene.now_ms,
        topic=topic.setting,
        kind=topic.kind,
        title=topic.title,
        clause=topic.clause(scene.rules),
        table_id=report.table_id,
        table=table.layout.name + " (practice)" * table.layout.practice if table else "",
        hand=report.hand,
        people=report.people,
        account=account,
        language="Auslan" if topic == SIGNING else note(report.language),
        decided_by=member if member.may("rule") and topic.kind != "dispute" else None,
        dispute=Dispute(recourse(scene.rules)) if topic.kind == "dispute" else None,
        on_display=topic.kind in _ON_DISPLAY,
    )
    case.record(incident)
    case.add(member, scene.now_ms, account or "Written up.")
    if effect := _EFFECTS.get(topic.kind):
        effect(case, scene, report)
    impose(case, scene, report, topic.sanctions(scene.rules))
    if table and report.answers_call and table.layout.call:
        scene.tell(table, c.CloseCall(report.decision.words if report.decision else f"Written up: {topic.title}."))


def _check(scene: Scene, report: Report, topic: Topic) -> None:
    clause, table = topic.clause(scene.rules), scene.table
    if topic.needs_table and (table is None or table.layout.closed):
        raise Refusal("no-table", "Choose an open table.", clause)
    if topic.kind in ("dispute", "breach", "staff-breach") and not report.people:
        raise Refusal("nobody", "Say who it concerns.", clause)
    if len(report.people) > MOST_PEOPLE:
        raise Refusal("people", f"An incident names at most {MOST_PEOPLE} people.")
    if topic.kind in ACCOUNT_ASKS and not report.account.strip():
        raise Refusal("account", f"Fill in “{ACCOUNT_ASKS[topic.kind]}”.", clause)
    seated = table.layout.occupied() if table else {}
    for person in report.people:
        occupant = None if person.seat is None else seated.get(person.seat)
        if person.seat is not None and not (
            occupant and (occupant.name, occupant.player) == (person.name, person.player)
        ):
            raise Refusal("moved", f"{person.name} is no longer in seat {person.seat + 1}.")


def _breach(case: Case, scene: Scene, report: Report) -> None:
    """Refuse what is no breach after all, and a mere warning where more is due."""
    incident, exempt, repeat = case.incident, scene.rules.staff_devices_exempt, scene.rules.repeat_penalised
    if report.topic == DEVICE.setting and report.on_duty and exempt.value:
        raise Refusal(
            "exempt", "Staff and inspectors may use devices for their work, so it is no breach.", exempt.clause
        )
    for game in scene.earlier:
        here = game.kind == "language-game" and game.on_display and game.table_id == incident.table_id
        if here and game.language.casefold() == incident.language.casefold():
            raise Refusal("permitted", f"This game is permitted in {game.language}, so it is no breach.", game.clause)
    lenient = incident.decided_by and set(report.sanctions) <= {"warning"}
    if report.topic == ETIQUETTE.setting and repeat.value and lenient and (name := _repeater(incident, scene)):
        message = f"{name} was written up for etiquette within the last day. Choose a penalty beyond a warning."
        raise Refusal("repeat", message, repeat.clause)


def _repeater(incident: Incident, scene: Scene) -> str | None:
    """Somebody who is not in the register is known by their name and table."""
    before = {
        person.player or (each.table_id, person.name)
        for each in scene.earlier
        if each.topic == incident.topic and each.decided_by and scene.now_ms - each.at_ms < REPEAT_WITHIN_MS
        for person in each.people
    }
    return next((one.name for one in incident.people if (one.player or (incident.table_id, one.name)) in before), None)


def _dispute(case: Case, scene: Scene, report: Report) -> None:
    if report.decision:
        follow_up.decide(case, scene.member, scene.now_ms, report.decision)


def _language_game(case: Case, scene: Scene, report: Report) -> None:
    language, interpreters = case.incident.language, note(report.interpreters)
    if not (language and report.language_shared):
        raise Refusal("language", "Name the language, and check that every player shares it.", case.incident.clause)
    text = f"This game is only for players who share {language}."
    case.add(scene.member, scene.now_ms, f"{text} Interpreting: {interpreters}." if interpreters else text)


def _apart(case: Case, scene: Scene, report: Report) -> None:
    if len(report.people) != 2:
        raise Refusal("pair", "Choose the two players.", case.incident.clause)
    one, other = map(scene.registered, report.people)
    players.keep_apart(one, other, scene.member, "tables", case.incident.account, scene.rules)
    first, second = map(scene.seat_of, report.people)
    if first and second and first[0] is second[0]:
        if report.leaving is None or report.leaving not in report.people:
            raise Refusal("pair", "They are at one table. Choose it, and say who leaves.", case.incident.clause)
        unseat(scene, report.leaving, report)
        case.add(scene.member, scene.now_ms, f"{report.leaving.name} left the table.")


def _refused_wager(case: Case, scene: Scene, report: Report) -> None:
    """The blinds and antes of the next hand are the only wagers made before its deal, so the player sits it out."""
    table, clause = scene.tables[report.table_id], case.incident.clause
    if table.in_play:
        raise Refusal("in-hand", "A wager is refused only before the first card is dealt.", clause)
    for seat in _seats(report, clause):
        scene.tell(table, c.SitOut(seat, True))
    case.add(scene.member, scene.now_ms, "Any wager put out goes back. Sitting out until the dealer brings them in.")


def _inspection(case: Case, scene: Scene, report: Report) -> None:
    table, rule, secret = (
        table_with_hand(scene, report),
        scene.rules.holding_inspected,
        scene.rules.holding_confidential,
    )
    if table.in_play and rule.value == "after-the-hand":
        raise Refusal("in-hand", "A player's cards are inspected only once the hand is over.", rule.clause)
    if any(table.player_in(seat) is None for seat in _seats(report, rule.clause)):
        raise Refusal("not-in-hand", "Choose only players who were dealt in.", rule.clause)
    if report.account not in REASONS_TO_LOOK:
        raise Refusal("confidential", "Choose a reason from the list. The cards are not written down.", secret.clause)
    case.add(scene.member, scene.now_ms, "The cards were neither shown nor written down.", secret.clause)


def _seats(report: Report, clause: str) -> list[int]:
    seats = [person.seat for person in report.people if person.seat is not None]
    if not seats or len(seats) < len(report.people):
        raise Refusal("nobody", "Choose a player at the table.", clause)
    return seats


_EFFECTS: dict[Kind, Callable[[Case, Scene, Report], None]] = {
    "breach": _breach,
    "dispute": _dispute,
    "language-game": _language_game,
    "apart": _apart,
    "refused-wager": _refused_wager,
    "inspection": _inspection,
}
