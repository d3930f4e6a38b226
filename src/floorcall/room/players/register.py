"""What staff do to the register. The record of acts can be exported, so no phone number goes into it."""

import re
from typing import Literal

from msgspec.structs import replace

from floorcall.room.house import HouseSettings
from floorcall.room.players.player import Apart, Details, Exclusion, Player, Profile
from floorcall.room.staff import StaffMember, require
from floorcall.room.typed import checked_name, note, reason
from floorcall.rulebooks import Refusal, Rules

NAME_LENGTH, NOTE_LENGTH = 40, 60
MOST_GROUPS, OLDEST = 10, 120

_PHONE = re.compile(r"\+?(?:[ ().-]{0,2}[0-9]){6,15}")
_MOST_DIGITS_IN_A_NAME = 5
_APART = {"tables": "at different tables", "seats": "out of neighbouring seats"}


def register(player: Player, member: StaffMember, details: Details, age: int | None, rules: Rules) -> None:
    require(member, "deal")
    details = _checked(details, member, ())
    player.record(Profile(player.id, details))
    player.record(member.act(f"registered {player.profile.who}", after=_in_words(details)))
    if age is not None:
        check_age(player, member, age, rules)


def amend(player: Player, member: StaffMember, details: Details) -> None:
    require(member, "deal")
    old = player.profile.details
    new = _checked(details, member, old.groups)
    if new != old:
        what = "phone number" if replace(new, phone=old.phone) == old else "details"
        player.record(replace(player.profile, details=new))
        player.record(member.act(f"changed the {what} of {player.profile.who}", "", _in_words(old), _in_words(new)))


def check_age(player: Player, member: StaffMember, age: int, rules: Rules) -> None:
    """Only a supervisor may pass somebody who was once found to be too young."""
    old, least = player.profile.age, rules.least_age
    require(member, "rule" if old is not None and old < least.value else "deal")
    if not 0 <= age <= OLDEST:
        raise Refusal("age", f"An age is a number of years up to {OLDEST}.")
    player.record(replace(player.profile, age=age))
    before = "" if old is None else str(old)
    player.record(member.act(f"checked the age of {player.profile.who}", "", before, str(age), least.clause))


def exclude(
    player: Player, member: StaffMember, why: str, until_ms: int | None, house: HouseSettings, now_ms: int
) -> None:
    require(member, "rule")
    why, before = reason(why), _standing(player.profile, house, now_ms)
    if until_ms is not None and until_ms <= now_ms:
        raise Refusal("time", "An exclusion must end in the future.")
    player.record(replace(player.profile, exclusion=Exclusion(why, until_ms)))
    after, clause = _standing(player.profile, house, now_ms), house.rules.player_excluded.clause
    player.record(member.act(f"excluded {player.profile.who}", why, before, after, clause))


def lift_exclusion(player: Player, member: StaffMember, why: str, house: HouseSettings, now_ms: int) -> None:
    require(member, "rule")
    profile, why = player.profile, reason(why)
    if not profile.excluded(now_ms):
        raise Refusal("not-excluded", f"{profile.who} is not excluded.")
    player.record(replace(profile, exclusion=None))
    before, clause = _standing(profile, house, now_ms), house.rules.player_excluded.clause
    player.record(member.act(f"lifted the exclusion of {profile.who}", why, before, "Not excluded", clause))


def keep_apart(
    one: Player, other: Player, member: StaffMember, how: Literal["tables", "seats"], why: str, rules: Rules
) -> None:
    require(member, "rule")
    why = reason(why)
    for player, them in ((one, other), (other, one)):
        player.record(replace(player.profile, apart=(*_apart_but(player, them), Apart(them.profile.who, how, why))))
    what = f"kept {one.profile.who} and {other.profile.who} apart"
    one.record(member.act(what, why, after=_APART[how].capitalize(), clause=rules.kept_apart.clause))


def reunite(one: Player, other: Player, member: StaffMember, why: str, rules: Rules) -> None:
    require(member, "rule")
    pair, why = f"{one.profile.who} and {other.profile.who}", reason(why)
    apart = next((each for each in one.profile.apart if each.other.id == other.id), None)
    if apart is None:
        raise Refusal("not-apart", f"{pair} are not kept apart.")
    for player, them in ((one, other), (other, one)):
        player.record(replace(player.profile, apart=_apart_but(player, them)))
    before = _APART[apart.how].capitalize()
    one.record(member.act(f"stopped keeping {pair} apart", why, before, clause=rules.kept_apart.clause))


def public_name(text: str, what: str = "A name") -> str:
    """Words that will go on the wall, where a phone number typed into the wrong field must not."""
    name = checked_name(text, NAME_LENGTH, what)
    if sum(map(str.isdigit, name)) > _MOST_DIGITS_IN_A_NAME:
        raise Refusal("name", f"{what} is shown on the wall, so it cannot hold a phone number.")
    return name


def _checked(details: Details, member: StaffMember, old_groups: tuple[str, ...]) -> Details:
    phone = details.phone.strip()
    if phone and not _PHONE.fullmatch(phone):
        raise Refusal("phone", "A phone number has 6 to 15 digits, and may begin with +.")
    if len(details.groups) > MOST_GROUPS:
        raise Refusal("groups", f"A player can be in at most {MOST_GROUPS} groups.")
    groups = tuple(public_name(group, "A group's name") for group in details.groups if group.strip())
    if groups != old_groups:
        require(member, "rule")
    return Details(public_name(details.name), note(details.note, NOTE_LENGTH), phone, groups)


def _in_words(details: Details) -> str:
    return "; ".join(filter(None, (details.name, details.note, ", ".join(details.groups))))


def _standing(profile: Profile, house: HouseSettings, now_ms: int) -> str:
    if not (profile.exclusion and profile.excluded(now_ms)):
        return "Not excluded"
    until_ms = profile.exclusion.until_ms
    return f"Excluded until {'further notice' if until_ms is None else house.when(until_ms)}"


def _apart_but(player: Player, other: Player) -> tuple[Apart, ...]:
    return tuple(each for each in player.profile.apart if each.other.id != other.id)
