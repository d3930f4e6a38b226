"""Staff who are signed in: `Service(store, clock, hasher=CHEAP_HASHER)`, then `await signed_in(service, "dealer")`."""

from typing import NamedTuple

from argon2 import PasswordHasher
from argon2.profiles import CHEAPEST

from floorcall.room.staff import Role, StaffMember
from floorcall.service.staff import Staff
from floorcall.web.staff.access import STAFF_COOKIE

CHEAP_HASHER = PasswordHasher.from_parameters(CHEAPEST)
PASSWORD = "aces over kings"


class SignedIn(NamedTuple):
    member: StaffMember
    token: str

    @property
    def cookies(self):
        return {STAFF_COOKIE: self.token}

    @property
    def headers(self):
        return {"Cookie": f"{STAFF_COOKIE}={self.token}"}


async def signed_in(service, role, name=None):
    """A new member, named for their role unless named here. Any event loop will do, even while a server runs."""
    staff = Staff(service.store, service.clock, CHEAP_HASHER)
    link = await staff.add(None, name or role.capitalize(), Role(role))
    token = await staff.choose_password(link, PASSWORD)
    return SignedIn(await staff.signed_in(token), token)
