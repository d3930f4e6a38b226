"""What may follow an incident: a decision, the complainant's rights, a review, notifications and notes."""

from collections.abc import Callable

from msgspec.structs import replace

from floorcall.room.incidents.incident import Case, Dispute
from floorcall.room.incidents.report import Decision
from floorcall.room.staff import Role, StaffMember, require
from floorcall.room.typed import note
from floorcall.rulebooks import Refusal

Step = Callable[[Case, StaffMember, int], None]


def decide(case: Case, member: StaffMember, now_ms: int, decision: Decision) -> None:
    """A dispute, or a breach that a dealer reported."""
    require(member, "rule")
    incident = case.incident
    if incident.decided_by:
        raise Refusal("decided", f"{incident.decided_by.name} has already decided this.", incident.clause)
    text = f"Decided: {_needed(decision.words, 'what was decided')}"
    dispute = incident.dispute and replace(incident.dispute, unsatisfied=decision.unsatisfied)
    case.add(member, now_ms, text, decided_by=member, dispute=dispute)
    if dispute and dispute.unsatisfied:
        case.add(member, now_ms, "The complainant is not satisfied.")
    if dispute and decision.told and dispute.recourse.rights:
        tell_rights(case, member, now_ms)


def tell_rights(case: Case, member: StaffMember, now_ms: int) -> None:
    dispute = _decided_dispute(case, member)
    rights, clause = dispute.recourse.rights, dispute.recourse.rights_clause
    if dispute.told or not rights:
        raise Refusal("told", "The complainant has nothing more to be told.", clause)
    case.add(member, now_ms, f"The complainant was told: “{rights}”", clause, dispute=replace(dispute, told=True))


def ask_for_review(case: Case, member: StaffMember, now_ms: int, letter: str) -> None:
    """`letter` says where the written request is kept."""
    dispute, clause, letter = _decided_dispute(case, member), case.incident.clause, note(letter)
    review = dispute.recourse.review
    if review == "none":
        raise Refusal("final", "The decision is final, with no review.", clause)
    if dispute.review_asked:
        raise Refusal("reviewed", "A review has already been asked for.", clause)
    if review == "regulator-in-writing" and not letter:
        raise Refusal("in-writing", "The request must be in writing. Give its date or reference.", clause)
    text = f"A review by {'a manager' if review == 'senior-staff' else dispute.recourse.regulator} was asked for"
    asked = replace(dispute, unsatisfied=True, review_asked=True)
    case.add(member, now_ms, f"{text}, in writing: {letter}" if letter else f"{text}.", dispute=asked)


def review(case: Case, member: StaffMember, now_ms: int, upheld: bool, finding: str) -> None:
    """A manager's own finding, or the regulator's as the room was told it."""
    dispute, incident = _decided_dispute(case, member), case.incident
    if not incident.under_review:
        raise Refusal("no-review", "No review is waiting for its outcome.", incident.clause)
    internal = dispute.recourse.review == "senior-staff"
    if internal and not may_review(member, incident.decided_by):
        message = "The review is for a manager other than whoever made the decision."
        raise Refusal("not-allowed", message, incident.clause)
    text = (
        f"{'Upheld' if upheld else 'Overturned'} on review by {member.name if internal else dispute.recourse.regulator}"
    )
    case.add(member, now_ms, f"{text}: {_needed(finding, 'what was found')}", dispute=replace(dispute, reviewed=True))


def may_review(member: StaffMember, decided_by: StaffMember | None) -> bool:
    return member.role is Role.MANAGER and not (decided_by and decided_by.id == member.id)


def notify(case: Case, member: StaffMember, now_ms: int, whom: str) -> None:
    require(member, "rule")
    case.add(member, now_ms, f"Notified: {_needed(whom, 'who was told')}")


def hand_over(case: Case, member: StaffMember, now_ms: int, to: str) -> None:
    require(member, "rule")
    if not case.incident.detained:
        raise Refusal("not-held", "Nobody is being held.")
    case.add(member, now_ms, f"Handed over to: {_needed(to, 'which inspector or officer took charge')}", detained=False)


def lift(case: Case, member: StaffMember, now_ms: int) -> None:
    require(member, "manage-room" if case.incident.kind == "rule-change" else "rule")
    if not case.incident.on_display:
        raise Refusal("lifted", "That is no longer on display.")
    case.add(member, now_ms, "Lifted, and taken off display.", on_display=False)


def add_note(case: Case, member: StaffMember, now_ms: int, words: str) -> None:
    require(member, "rule")
    case.add(member, now_ms, _needed(words, "what you have to add"))


def check_may_follow(case: Case) -> None:
    if not case.written:
        raise Refusal("not-found", "There is no such incident.")
    if case.incident.kind == "inspection":
        message = "Nothing is added to a look at a player's cards, so that they stay confidential."
        raise Refusal("confidential", message, case.incident.entries[-1].clause)


def _decided_dispute(case: Case, member: StaffMember) -> Dispute:
    require(member, "rule")
    if case.incident.dispute is None or case.incident.decided_by is None:
        raise Refusal("undecided", "That follows only a supervisor's decision on a dispute.", case.incident.clause)
    return case.incident.dispute


def _needed(text: str, what: str) -> str:
    if words := note(text):
        return words
    raise Refusal("note", f"Say {what}.")
