import json
import os
import subprocess
from contextlib import suppress
from subprocess import PIPE

import pytest

from tests.support.command_line import COMMAND
from tests.support.hand_files import phh

pytestmark = [pytest.mark.slow, pytest.mark.skipif(os.name != "posix", reason="needs POSIX pipes and terminals")]


@pytest.fixture
def hands(tmp_path):
    path = tmp_path / "hands.phhs"
    path.write_text("".join(f"[{key}]\n{phh()}" for key in range(1, 501)))
    return path


def test_hands_may_come_from_standard_input_and_a_pipe_gets_no_progress_bar():
    done = subprocess.run([*COMMAND, "replay", "-", "--json"], input=phh(), capture_output=True, text=True, check=True)
    assert (json.loads(done.stdout)["net"], done.stderr) == ([30, -30, 0], "")


@pytest.mark.parametrize("arguments", [["replay", "hands.phhs", "--json"], ["simulate", "--hands", "5000"]])
def test_a_reader_that_stops_early_causes_no_complaint(hands, arguments):
    with subprocess.Popen([*COMMAND, *arguments], cwd=hands.parent, stdout=PIPE, stderr=PIPE) as process:
        assert process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_a_terminal_shows_progress_while_the_output_goes_elsewhere(hands):
    screen, terminal = os.openpty()
    output, shown = hands.with_suffix(".json"), b""
    with output.open("w") as file:
        command = [*COMMAND, "replay", hands, "--json"]
        process = subprocess.Popen(command, stdout=file, stderr=terminal, env=os.environ | {"TERM": "xterm"})
    os.close(terminal)
    with suppress(OSError), os.fdopen(screen, "rb", buffering=0) as reader:  # Linux ends a terminal with an error
        while chunk := reader.read(4096):
            shown += chunk
    assert process.wait() == 0
    assert b"Replaying" in shown
    assert b"100%" in shown
    assert [json.loads(line)["index"] for line in output.read_text().splitlines()] == list(range(1, 501))
