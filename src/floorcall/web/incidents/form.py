"""The one form for every incident. Its questions follow from the table's rulebook, and from what happened."""

import re
from collections.abc import Mapping
from zlib import crc32

from floorcall.room.durations import HOUR_MS
from floorcall.room.house import HouseSettings
from floorcall.room.incidents.incident import Person
from floorcall.room.incidents.notices import recourse
from floorcall.room.incidents.report import Decision, Report
from floorcall.room.incidents.sanctions import ON_THE_HAND
from floorcall.room.incidents.topics import DEVICE, LANGUAGE, SANCTIONS, Topic, topics
from floorcall.room.incidents.write_up import ACCOUNT_ASKS, MOST_PEOPLE, REASONS_TO_LOOK
from floorcall.room.live.layout import LiveLayout
from floorcall.room.money import optional_cents
from floorcall.room.staff import StaffMember
from floorcall.room.typed import note
from floorcall.rulebooks import Refusal, terms_of
from floorcall.rulebooks.settings import Sanction
from floorcall.web.forms import Form
from floorcall.web.plain_forms import whole_number

_TERMS: dict[int | str, str] = {
    24: "24 hours",
    1: "An hour",
    7 * 24: "7 days",
    30 * 24: "30 days",
    365 * 24: "A year",
    "date": "Until a date",
    "lifted": "Until it is lifted",
}
_GROUPS = {
    "dispute": "Disputes",
    "breach": "Breaches",
    "staff-breach": "Staff",
    **dict.fromkeys(("order", "language-game", "apart", "refused-wager"), "Orders"),
}


def player_numbers(typed: Mapping[str, str]) -> list[str]:
    """Of those who are named from the register, and not by their seats."""
    words = typed.get("players", "").replace(",", " ").split()
    if len(words) > MOST_PEOPLE:
        raise Refusal("people", f"An incident names at most {MOST_PEOPLE} people.")
    return list(dict.fromkeys(str(whole_number(word, "A player's number")) for word in words))


class IncidentForm(Form):
    """`registered` are the people whom `player_numbers` names, or the reason why they could not be found."""

    def __init__(
        self,
        typed: Mapping[str, str],
        member: StaffMember,
        tables: Mapping[str, str],
        layout: LiveLayout | None,
        registered: list[Person] | Refusal,
        house: HouseSettings,
        now_ms: int,
    ) -> None:
        super().__init__({name: text for name, text in typed.items() if name not in ("id", "hand")})
        self._member, self._layout, self._house, self._now_ms = member, layout, house, now_ms
        self._rules = terms_of(layout.sign).rules if layout else house.rules
        self._answers: dict[str, object] = {}
        self._people: list[Person] = []
        self._counts: dict[int, str] = {}
        self._until = ""
        self.table_id = self.choice("table", "Table", {"": "No table", **tables}, always=True)
        # The hand is pinned when the table is chosen, so that a slow writer never kills a hand dealt since.
        self.latest_hand = layout.hands if layout else 0
        pinned = re.fullmatch(rf"{re.escape(self.table_id)}\.([0-9]{{1,9}})", typed.get("hand", ""))
        self.hand = min(int(pinned[1]), self.latest_hand) if pinned else self.latest_hand
        self.topic = self._ask_topic()
        if self.topic:
            self._ask_people(self.topic, registered)
            self._ask_details(self.topic)
            if member.may("rule"):
                self._ask_outcome(self.topic)

    def report(self) -> Report:
        if any(name.startswith("seat-") for name in self._unread):
            raise Refusal("moved", "Somebody whom you chose has left their seat. Check who it concerns.")
        self.check()
        if self.topic is None:
            raise Refusal("no-such-topic", "Choose what happened.")
        counts = {seat: optional_cents(f"The stack in seat {seat + 1}", text) for seat, text in self._counts.items()}
        if self._until:
            self._answers["until_ms"] = self._house.instant(self._until)
        return Report(
            topic=self.topic.setting,
            table_id=self.table_id,
            hand=self.hand,
            people=tuple(self._people),
            counted={seat: count for seat, count in counts.items() if count is not None},
            **self._answers,  # type: ignore[arg-type]
        )

    def _ask_topic(self) -> Topic | None:
        known = {name: topic for name, topic in topics(self._rules).items() if self._member.may(topic.duty)}
        offered = {name: topic for name, topic in known.items() if self._layout or not topic.needs_table}
        self.groups: dict[str, list[Topic]] = {}
        for topic in offered.values():
            self.groups.setdefault(_GROUPS.get(topic.kind, "For the record"), []).append(topic)
        chosen = offered.get(self.choice("topic", "What happened", dict.fromkeys(("", *offered), "")))
        self.fields[-1].clause = chosen.clause(self._rules) if chosen else None
        return chosen

    def _ask_people(self, topic: Topic, registered: list[Person] | Refusal) -> None:
        self.section = "Who complains" if topic.kind == "dispute" else "Who"
        seated_only = topic.kind in ("refused-wager", "inspection")
        if topic.kind == "staff-breach":
            self._ask_other("Member of staff")
        elif seated_only or topic.kind in ("dispute", "breach", "apart", "correction"):
            for seat, occupant in self._layout.occupied().items() if self._layout else ():
                # The name of the field changes with the occupant, so a newcomer is never taken for the one who left.
                if self.switch(f"seat-{seat}-{crc32(occupant.name.encode()):x}", f"{seat + 1}. {occupant.name}"):
                    self._people.append(Person(occupant.name, occupant.player, seat))
            if not seated_only:
                self._ask_registered(registered)
                if topic.kind != "apart":
                    self._ask_other("Somebody else, by name")

    def _ask_registered(self, registered: list[Person] | Refusal) -> None:
        self.text("players", "Other players, by number" if self._layout else "Players, by number", "")
        if isinstance(registered, Refusal):
            self.faults["players"], self.fields[-1].hint = registered, registered.message
            return
        self.fields[-1].hint = ", ".join(person.name for person in registered)
        chosen = {person.player for person in self._people}
        seats = {each.player: (each.name, at) for at, each in self._layout.occupied().items()} if self._layout else {}
        for person in registered:
            if person.player not in chosen:
                name, seat = seats.get(person.player, (person.name, None))
                self._people.append(Person(name, person.player, seat))

    def _ask_other(self, label: str) -> None:
        try:
            if name := note(self.text("other", label, "")):
                self._people.append(Person(name))
        except Refusal as refusal:
            self.faults["other"] = refusal

    def _ask_details(self, topic: Topic) -> None:
        self.section, answers, rules = "Details", self._answers, self._rules
        if topic.kind == "inspection":
            reasons, hint = {each: each for each in REASONS_TO_LOOK}, "Show the cards to nobody."
            hints, clause = dict.fromkeys(reasons, hint), rules.holding_confidential.clause
            answers["account"] = self.choice("reason", "Why", reasons, hints=hints, clause=clause)
            return
        if topic == DEVICE and rules.staff_devices_exempt.value:
            label = "It was staff or an inspector, at work"
            answers["on_duty"] = self.switch("on_duty", label, clause=rules.staff_devices_exempt.clause)
        if topic.kind == "language-game" or (topic == LANGUAGE and rules.language_games.value):
            answers["language"] = self.text("language", "Language", "")
        if topic.kind == "language-game":
            answers["language_shared"] = self.switch("shared", "Every player shares it")
            answers["interpreters"] = self.text("interpreters", "Interpreters, if any", "")
        answers["account"] = self.text("account", ACCOUNT_ASKS.get(topic.kind, "Note, if any"), "")

    def _ask_outcome(self, topic: Topic) -> None:
        self.section = "Outcome"
        seated = [person for person in self._people if person.seat is not None]
        if topic.kind == "dispute":
            self._ask_decision()
        elif topic.kind == "apart" and len(seated) == 2:
            names = {person.seat: person.name for person in seated}
            seat = self.choice("leaving", "Who leaves the table", names)
            self._answers["leaving"] = leaving = next(person for person in seated if person.seat == seat)
            self._ask_counts([leaving])
        else:
            self._answers["sanctions"] = chosen = self._ask_sanctions(topic)
            if "exclusion" in chosen:
                self._ask_term()
            if {"removal", "exclusion", "detention"} & set(chosen):
                self._ask_counts(seated)
        if self._layout and self._layout.call:
            label, hint = "This answers the table's call", self._layout.call.reason
            self._answers["answers_call"] = self.switch("call", label, hint=hint)
        else:
            self._unread.pop("call", None)  # somebody else got there first

    def _ask_decision(self) -> None:
        words, after = self.text("decision", "Your decision", ""), recourse(self._rules)
        self.fields[-1].hint = "Leave it blank to decide later."
        unsatisfied = self.switch("unsatisfied", "They are not satisfied")
        label, hint = "I have told them their rights", f"“{after.rights}”"
        told = bool(after.rights) and self.switch("told", label, hint=hint, clause=after.rights_clause)
        if words or unsatisfied or told:
            self._answers["decision"] = Decision(words, unsatisfied, told)

    def _ask_sanctions(self, topic: Topic) -> tuple[Sanction, ...]:
        return tuple(
            sanction
            for sanction, clause in topic.sanctions(self._rules).items()
            if (self.hand or sanction not in ON_THE_HAND) and self.switch(sanction, SANCTIONS[sanction], clause=clause)
        )

    def _ask_term(self) -> None:
        term = self.choice("term", "Excluded for", _TERMS)
        if isinstance(term, int):
            self._answers["until_ms"] = self._now_ms + term * HOUR_MS
        elif term == "date":
            self._until = self.text(
                "until", "Until", f"{self._house.local(self._now_ms + 24 * HOUR_MS):%Y-%m-%d %H:%M}"
            )

    def _ask_counts(self, leaving: list[Person]) -> None:
        for person in leaving:
            if person.seat is not None:
                self._counts[person.seat] = self.text(f"count-{person.seat}", f"Stack of {person.name}, in dollars", "")
                self.fields[-1].kind, self.fields[-1].hint = "amount", "Leave it blank if the console is keeping count."
