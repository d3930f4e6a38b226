"""The staff's accounts. They share one stream, so that names stay distinct and a manager always remains.

The roster sees passwords and links only as hashes. It does not hold the sign-ins: each of those names the generation
of the account for which it was made, so starting a new generation ends them all.
"""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from floorcall.inputs import BadInput, clean_name
from floorcall.room.staff import Role, StaffAct, StaffMember, require, unattended_act
from floorcall.room.typed import checked_name, note
from floorcall.rulebooks import Refusal, Setting

MOST_STAFF = 2000
NAME_LENGTH = 40
REASON_LENGTH = 200


class NotSignedIn(Refusal):
    def __init__(self) -> None:
        super().__init__("not-signed-in", "This is for the room's staff. Sign in first.")


class DeadLink(Refusal):
    def __init__(self) -> None:
        super().__init__("dead-link", "This link has been used, has run out or has been replaced. Ask for a new one.")


class Link(Struct, frozen=True):
    """A one-time link with which to choose a password."""

    hash: str
    expires_ms: int


class AgeCheck(Struct, frozen=True):
    """Whoever is too young to play may not deal or help to run a game either."""

    least: Setting[int]
    confirmed: bool


class Account(Struct, frozen=True):
    member: StaffMember
    disabled: bool = False
    generation: int = 0
    password_hash: str | None = None
    link: Link | None = None

    @property
    def standing(self) -> str:
        if self.disabled:
            return "disabled"
        return "active" if self.password_hash else "no password yet"


class Roster:
    """A method's `by` is the manager who asks, or None for the command line."""

    def __init__(self, accounts: Iterable[Account] = (), setup_hash: str | None = None) -> None:
        self.accounts = {account.member.id: account for account in accounts}
        self.setup_hash = setup_hash  # of the link that makes the first manager
        self._changed: list[Account] = []
        self._acts: list[StaffAct] = []

    def take_changes(self) -> tuple[list[Account], list[StaffAct]]:
        changes, self._changed, self._acts = (self._changed, self._acts), [], []
        return changes

    @property
    def has_manager(self) -> bool:
        return any(account.member.role is Role.MANAGER for account in self.accounts.values())

    def account(self, member_id: str) -> Account:
        if member_id not in self.accounts:
            raise Refusal("no-such-member", "There is no such member of staff.")
        return self.accounts[member_id]

    def named(self, name: str) -> Account | None:
        key = name_key(name)
        return next((account for account in self.accounts.values() if account.member.name.casefold() == key), None)

    def signed_in(self, member_id: str, generation: int) -> Account:
        account = self.accounts.get(member_id)
        if account is None or account.generation != generation:
            raise NotSignedIn
        return account

    def linked(self, link_hash: str, now_ms: int) -> Account:
        for account in self.accounts.values():
            if account.link and account.link.hash == link_hash and now_ms < account.link.expires_ms:
                return account
        raise DeadLink

    def check_setup(self, link_hash: str) -> None:
        if self.has_manager:
            raise Refusal("dead-link", "This room already has a manager, who can add you to the staff.")
        if link_hash != self.setup_hash:
            raise Refusal("dead-link", "This link is out of date. Use the one that the room printed at its last start.")

    def set_up(self, link_hash: str, member_id: str, name: str, password_hash: str) -> None:
        self.check_setup(link_hash)
        member = self._new_member(member_id, name, Role.MANAGER)
        act = member.act("Became the first manager", "Used the set-up link", after=member.role.label)
        self._record(Account(member, password_hash=password_hash), act)

    def add(
        self, by: StaffMember | None, member_id: str, name: str, role: Role, link: Link, why: str, age: AgeCheck | None
    ) -> None:
        by = self._manager(by)
        member = self._new_member(member_id, name, role)
        act = _act(by, f"Added {member.name} to the staff", why, "", role.label)
        if age and (least := age.least).value:
            if not age.confirmed:
                raise Refusal("age-unchecked", f"Confirm that {member.name} is {least.value} or over.", least.clause)
            act = replace(act, after=f"{role.label}, confirmed to be {least.value} or over", clause=least.clause)
        self._record(Account(member, link=link), act)

    def change_role(self, by: StaffMember | None, member_id: str, role: Role, why: str) -> None:
        by, account = self._manager(by), self.account(member_id)
        member = account.member
        if role is member.role:
            raise Refusal("no-change", f"{member.name} has that role already.")
        self._keep_a_manager(member)
        act = _act(by, f"Changed the role of {member.name}", why, member.role.label, role.label)
        self._record(replace(account, member=replace(member, role=role)), act)

    def set_disabled(self, by: StaffMember | None, member_id: str, disabled: bool, why: str) -> None:
        by, account = self._manager(by), self.account(member_id)
        name, done = account.member.name, "Disabled" if disabled else "Enabled"
        if disabled == account.disabled:
            raise Refusal("no-change", f"{name} is {done.lower()} already.")
        if disabled:
            self._keep_a_manager(account.member)
        changed = replace(account, disabled=disabled, generation=account.generation + 1, link=None)
        self._record(changed, _act(by, f"{done} the account of {name}", why, account.standing, changed.standing))

    def reset(self, by: StaffMember | None, member_id: str, link: Link, why: str) -> None:
        """The old password stops working at once, since somebody else may know it."""
        by, account = self._manager(by), self.account(member_id)
        name = account.member.name
        if by and by.id == member_id:
            raise Refusal("own-account", "A reset would sign you out. Change your password instead.")
        if account.disabled:
            raise Refusal("disabled", f"{name} is disabled. A manager must enable the account first.")
        changed = replace(account, generation=account.generation + 1, password_hash=None, link=link)
        self._record(changed, _act(by, f"Reset the password of {name}", why, account.standing, changed.standing))

    def set_password(self, member_id: str, generation: int, password_hash: str) -> None:
        """For one who has shown a link or their old password, in that generation."""
        account = self.signed_in(member_id, generation)
        changed = replace(account, generation=generation + 1, password_hash=password_hash, link=None)
        if account.link:
            act = account.member.act("Chose a password", "Used a one-time link", account.standing, changed.standing)
        else:
            act = account.member.act("Changed their password")
        self._record(changed, act)

    def _manager(self, by: StaffMember | None) -> StaffMember | None:
        """Judged as the roster stands now: another manager may have got in first."""
        if by is None:
            return None
        account = self.account(by.id)
        if account.standing != "active":
            raise NotSignedIn
        require(account.member, "manage-staff")
        return account.member

    def _keep_a_manager(self, leaving: StaffMember) -> None:
        others = (account for account in self.accounts.values() if account.member.id != leaving.id)
        if leaving.role is Role.MANAGER and not any(
            other.member.role is Role.MANAGER and other.standing == "active" for other in others
        ):
            raise Refusal("last-manager", f"{leaving.name} is the only manager who can sign in. Appoint another first.")

    def _new_member(self, member_id: str, name: str, role: Role) -> StaffMember:
        name = checked_name(name, NAME_LENGTH)
        if taken := self.named(name):
            raise Refusal("name-taken", f"{taken.member.name} is on the staff already. Add a surname or an initial.")
        if len(self.accounts) >= MOST_STAFF:
            raise Refusal("staff-full", f"A room can have at most {MOST_STAFF:,} staff accounts.")
        return StaffMember(member_id, name, role)

    def _record(self, account: Account, act: StaffAct) -> None:
        self.accounts[account.member.id] = account
        self._changed.append(account)
        self._acts.append(act)


def name_key(name: str) -> str:
    """What all the ways of typing one name share. It is empty for text that can be nobody's name."""
    try:
        return clean_name(name, NAME_LENGTH).casefold()
    except BadInput:
        return ""


def _act(by: StaffMember | None, what: str, why: str, before: str, after: str) -> StaffAct:
    why = note(why, REASON_LENGTH, "A reason")
    return by.act(what, why, before, after) if by else unattended_act("Command line", what, why, before, after)
