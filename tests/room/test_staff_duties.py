import msgspec
import pytest

from floorcall.room.online.events import Event
from floorcall.room.staff import Role, StaffAct, StaffMember, require
from floorcall.rulebooks import Refusal

ALLOWED = {
    "read-consoles": "manager supervisor director dealer inspector",
    "deal": "manager supervisor director dealer",
    "open-tables": "manager supervisor director dealer",
    "rule": "manager supervisor director",
    "inspect": "manager supervisor director inspector",
    "manage-staff": "manager",
}


@pytest.mark.parametrize("duty", ALLOWED)
@pytest.mark.parametrize("role", Role)
def test_each_role_has_its_duties_and_no_others(role, duty):
    member = StaffMember("1", "Ann", role)
    if role in ALLOWED[duty].split():
        require(member, duty)
        assert member.may(duty)
    else:
        with pytest.raises(Refusal, match=f"Ann is signed in as {role.label}, and may not"):
            require(member, duty)


def test_an_act_can_be_stored_among_another_subjects_events():
    act = StaffMember("1", "Ann", Role.SUPERVISOR).act("Voided the hand", "51 cards", "in play", "void", "nsw 26.6")
    assert msgspec.json.decode(msgspec.json.encode(act), type=Event | StaffAct) == act
