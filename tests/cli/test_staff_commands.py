import asyncio
import re
import subprocess

import httpx
import pytest

from tests.support.command_line import COMMAND, floorcall
from tests.support.server import Room
from tests.support.staff import PASSWORD, signed_in

CHOSEN = {"password": PASSWORD, "again": PASSWORD}


@pytest.fixture
def room(tmp_path):
    with Room(tmp_path / "room") as running:
        running.now_ms = 1_700_000_000_000  # before any link that the command line dates by the real clock runs out
        yield running


def test_a_running_server_notices_staff_who_are_added_and_reset(room):
    def staff(*arguments):
        result = floorcall("staff", *arguments, "--data", room.folder)
        assert result.exit_code == 0, result.stderr
        return result.stdout

    def link(*arguments):
        return re.search(r"http\S+", staff(*arguments, "--address", room.url))[0]

    http = room.visitor().http
    assert "no staff" in staff("list")
    http.post(link("add", "Ann Li", "--role", "manager"), data=CHOSEN)
    assert http.get("/staff/members").status_code == 200
    again = link("reset", "ann li", "--why", "Lost it")
    assert http.get("/staff/members").status_code == 303
    assert staff("list") == "Ann Li  manager     no password yet\n"
    http.post(again, data=CHOSEN)
    assert "Lost it" in http.get("/staff/record?text=command+line").text


def test_a_wrong_name_or_folder_is_named_and_changes_nothing(room, tmp_path):
    asyncio.run(signed_in(room.service, "dealer"))
    for arguments, cause in [
        (("reset", "Nobody", "--data", room.folder), "Nobody on the staff is named 'Nobody'"),
        (("add", "dealer", "--role", "manager", "--data", room.folder), "Dealer is on the staff already"),
        (("list", "--data", tmp_path / "elsewhere"), "elsewhere"),
    ]:
        result = floorcall("staff", *arguments)
        assert (result.exit_code, cause in result.stderr) == (2, True)
    assert not (tmp_path / "elsewhere").exists()


@pytest.mark.slow
def test_the_room_prints_a_set_up_link_only_until_it_has_a_manager(tmp_path):
    def start_and_use_any_link():
        with subprocess.Popen(
            [*COMMAND, "serve", "--port", "0", "--data", tmp_path], stdout=subprocess.PIPE, text=True
        ) as server:
            try:
                welcome = ""
                while "Ctrl+C" not in welcome and (line := server.stdout.readline()):
                    welcome += line
                assert "is open at" in welcome
                links = re.findall(r"http\S+/set-up/\w+", welcome)
                return [httpx.post(link, data={"name": "Ann", **CHOSEN}, trust_env=False).status_code for link in links]
            finally:
                server.terminate()

    assert start_and_use_any_link() == [303]
    assert start_and_use_any_link() == []
