"""Each argument of every command is given junk in turn, while the others are sound."""

from random import Random

import pytest
from typer.main import get_command
from typer.testing import CliRunner

from floorcall.cli.app import app
from floorcall.inputs.examples import example_files
from floorcall.store import Store
from tests.support.hand_files import phh
from tests.support.junk import JUNK, some_junk

pytestmark = pytest.mark.slow

# No shell can pass a NUL, and a billion hands are not junk: they are a long wait.
PASSABLE = [junk for junk in JUNK if junk not in ("\0", "999999999")]
ON_THE_NETWORK = {"host", "metrics_host", "database", "link"}
CONDITIONS = str(example_files("tournaments")["wa-pub-league"])
SOUND = {
    "serve": {"rules": "missing.toml"},  # which stops it once its arguments are read, before it listens
    "replay": {"files": "hand"},
    "convert": {"files": "hand"},
    "simulate": {"hands": "1"},
    "shuffles": {"count": "0.5k", "sizes": "32"},
    "drill": {"count": "1"},
    "odds equity": {"hands": "AsKd", "board": "2c3d4h5s9c"},
    "tournament check": {"file": CONDITIONS},
    "tournament suggest levels": {"file": CONDITIONS, "entrants": "20", "length": "4h"},
    "tournament suggest prizes": {"entrants": "20", "pool": "1k"},
}


def commands(command, words=()):
    if not hasattr(command, "commands"):
        yield " ".join(words), command
    for name, each in getattr(command, "commands", {}).items():
        yield from commands(each, (*words, name))


COMMANDS = dict(commands(get_command(app)))


def arguments(name, junk_for, junk):
    options, positional = [], []
    for parameter in COMMANDS[name].params:
        sound = SOUND.get(name, {}).get(parameter.name, "nsw" if parameter.required else None)
        values = [junk] if parameter is junk_for else [sound] * (sound is not None)
        if parameter.multiple and parameter is junk_for and sound:
            values.append(sound)
        if parameter.param_type_name == "argument":
            positional += values
        else:
            options += [word for value in values for word in (parameter.opts[0], value)]
    return [*name.split(), *options, "--", *positional]


@pytest.mark.parametrize("name", COMMANDS)
def test_no_junk_in_any_argument_ends_in_a_traceback(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for call in ("socket.getaddrinfo", "socket.socket.connect", "socket.socket.bind"):
        monkeypatch.setattr(call, lambda *_, **__: pytest.fail("Add this command's address to ON_THE_NETWORK."))
    Store.open(tmp_path / "floorcall-data").close()
    (tmp_path / "hand").write_text(phh())
    random, faults = Random(name), []
    for parameter in COMMANDS[name].params:
        if not getattr(parameter, "is_flag", False) and parameter.name not in ON_THE_NETWORK:
            for junk in some_junk(random, 2, PASSABLE):
                fault = CliRunner().invoke(app, arguments(name, parameter, junk)).exception
                if fault and not isinstance(fault, SystemExit):
                    faults.append((parameter.name, junk[:20], repr(fault)[:100]))
    assert not faults, "\n".join(map(ascii, faults))
