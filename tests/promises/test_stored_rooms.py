"""What any release stored opens whole, and play goes on in it."""

import json

import pytest

from tests.promises.stored_room import ROOMS, as_found, played_on, reopened, unpacked
from tests.support.command_line import floorcall
from tests.support.databases import postgres_url  # noqa: F401
from tests.support.staff import PASSWORD

pytestmark = pytest.mark.parametrize("release", sorted(ROOMS.iterdir()), ids=lambda release: release.name)

_WORDING = {"remarks", "text", "message", "reminder", "words"}  # for people, so a later release may say it better


def within(now, then):
    """`now`, without the fields that have been added since, and with the wording of `then`."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: then[key] if key in _WORDING else within(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list | tuple) and isinstance(then, list) and len(now) == len(then):
        return list(map(within, now, then))
    return now


@pytest.fixture(params=["folder", "backup", "backup-to-postgres"])
def location(request, release, tmp_path):
    if request.param == "folder":
        return unpacked(release, tmp_path)
    place = (
        ("--data", tmp_path) if request.param == "backup" else ("--database", request.getfixturevalue("postgres_url"))
    )
    assert floorcall("restore", release / "room.backup", *place).exit_code == 0
    return place[1]


@pytest.fixture
def known(release):
    return json.loads((release / "contents.json").read_text("utf-8"))


def test_the_room_opens_whole_and_play_goes_on(location, known):
    with reopened(location, known["keys"]) as room:
        assert within(as_found(room, known["keys"]), known["as found"]) == known["as found"]
        manager = room.visitor().http
        manager.post("/staff/sign-in", data={"name": "Morgan", "password": PASSWORD})
        assert "Sunday Deepstack" in manager.get("/staff/tournaments").text
        assert within(played_on(room, known["keys"]), known["played on"]) == known["played on"]
        assert as_found(room, known["keys"])["verdict"]["ok"]


def test_an_exported_record_still_checks_against_its_night(release, known):
    digest = known["as found"]["verdict"]["nights"]["1"]
    assert floorcall("verify", release / "record.csv", "--digest", digest).exit_code == 0
