"""The manual's examples are run, and its links and lists are held against the product."""

import doctest
import json
import re
import shlex
import shutil
from pathlib import Path
from typing import get_args

import pytest
from typer.main import get_command

from floorcall.cli.app import app
from floorcall.room.online.commands import Command
from floorcall.room.online.view import TableView
from floorcall.web.wire import Order, decode
from tests.promises.stored_room import ROOMS, unpacked
from tests.support import logs
from tests.support.command_line import floorcall
from tests.support.server import Room

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
STORED = ROOMS / "1.0.0"
_WALK = "Cy: folds; Ann: folds; Uncalled bet ($5) returned to Bo; Bo collected $9 from pot"


def text_of(page):
    return (ROOT / page).read_text("utf-8")


def blocks(page, *languages):
    found = re.findall(r"^```(\w*)\n(.*?)^```", text_of(page), re.DOTALL | re.MULTILINE)
    return [text for language, text in found if language in languages]


def pages_with(words):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if words in text_of(page)], ids=lambda page: page.stem
    )


@pages_with(">>>")
def test_python_examples_print_what_they_say(page):
    failed, attempted = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert attempted
    assert not failed


@pytest.fixture
def digest(tmp_path, monkeypatch):
    """Of night 1, with the test in a folder that holds that room and the files that the pages speak of."""
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "examples", "examples")
    unpacked(STORED, Path("floorcall-data"))
    files = {
        "pairs.py": blocks("docs/bots.md", "python")[0],
        "hand.phh": blocks("docs/hand-files.md", "toml")[0],
        "friday.txt": logs.stars(f"{logs.BLINDS}; {_WALK}; *** SUMMARY ***; Total pot $10 | Rake $1"),
        "poker_now_log.csv": logs.now_log(),
    }
    for name, text in files.items():
        Path(name).write_text(text, "utf-8")
    return json.loads(text_of(STORED / "contents.json"))["as found"]["verdict"]["nights"]["1"]


@pytest.mark.slow
@pages_with("\nfloorcall ")
def test_commands_run(page, digest):
    for line in re.findall(r"^floorcall (.*)", "".join(blocks(page, "sh")), re.MULTILINE):
        typed, _, output = line.replace("DIGEST", digest).partition(" > ")
        name, *arguments = shlex.split(typed, comments=True)
        if name in ("serve", "bot", "shuffles") or "--database" in arguments:  # these never end, or reach out
            get_command(app).commands[name].make_context(name, arguments)
            continue
        done = floorcall(name, *arguments)
        assert done.exit_code == 0, f"{line}\n{done.stderr}"
        if output:
            Path(output).write_text(done.stdout, "utf-8")


@pytest.mark.slow
@pages_with("```console")
@pytest.mark.usefixtures("digest")
def test_commands_print_what_is_shown(page):
    for block in blocks(page, "console"):
        typed, _, shown = block.partition("\n")
        assert floorcall(*shlex.split(typed)[2:]).stdout.split() == shown.split()


@pages_with("```toml")
def test_files_are_accepted(page, tmp_path):
    readers = {"variant": ["replay"], "extends": ["rules", "check"], "levels": ["tournament", "check"]}
    for block in blocks(page, "toml"):
        (file := tmp_path / "example.toml").write_text(block, "utf-8")
        [command] = [command for key, command in readers.items() if re.search(f"^{key} =", block, re.MULTILINE)]
        done = floorcall(*command, file)
        assert done.exit_code == 0, done.output


def test_the_api_takes_its_examples(tmp_path):
    *_, url, _, body = shlex.split(blocks("docs/api.md", "sh")[0])
    with Room(tmp_path) as room:
        assert room.visitor().http.post(url.partition(":8000")[2], json=json.loads(body)).status_code == 201
    assert decode(blocks("docs/api.md", "json")[0], Order).command.amount == 30


def test_the_references_leave_nothing_out():
    names = [*TableView.__struct_fields__, *(each.__struct_config__.tag for each in get_args(Command))]
    assert [name for name in names if f"`{name}`" not in text_of("docs/api.md")] == []
    listed = re.findall(r"`(?:floorcall )?(\w+)", text_of("docs/commands.md"))
    assert get_command(app).commands.keys() - listed == set()


@pages_with("](")
def test_links_lead_somewhere(page):
    def leads_somewhere(path, anchor):
        target = page.parent / path if path else page
        if not target.exists() or not anchor:
            return target.exists()
        headings = re.findall(r"^#+ (.*)", text_of(target), re.MULTILINE)
        return anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]

    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text_of(page))
    assert [link for link in links if not leads_somewhere(*link)] == []


@pages_with(".py`")
def test_source_files_that_are_named_exist(page):
    named = re.findall(r"`(\w+/[\w/-]+\.(?:py|js|toml|html))`", text_of(page))
    roots = ROOT, ROOT / "src/floorcall", ROOT / "src/floorcall/web"
    assert [path for path in named if not any((root / path).exists() for root in roots)] == []
