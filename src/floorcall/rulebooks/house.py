"""House rules: a room's own file, laid over a rulebook or over another such file.

A file is read once, into a document: the JSON of everything that it and the files beneath it say. The edition's id
ends in that document's digest, so a sign names rules that no later edit can change, and holds no path. Rooms store the
document and exported hands carry it, so neither needs the file again.
"""

import json
import os
import re
import tomllib
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import Any

from floorcall.inputs import BadInput, read_text
from floorcall.rulebooks.book import EDITIONS, Rulebook, extend, rulebook, rulebook_ids
from floorcall.rulebooks.house_checks import Fault, clashes_in, faults_in
from floorcall.rulebooks.refusals import IllegalSign
from floorcall.rulebooks.schema import nearest
from floorcall.rulebooks.toml_lines import key_lines, syntax_fault
from floorcall.rulebooks.words import either

MOST_BYTES = 64 * 1024  # in a file, and in a document
MOST_FILES = 8  # that extend one another
MOST_FAULTS = 20  # told at once

_files_allowed = ContextVar("files_allowed", default=True)
_adopted: dict[str, Rulebook] = {}  # oldest first


class BadHouseRules(IllegalSign):
    def __init__(self, *faults: str) -> None:
        more = f" (Fault 1 of {len(faults)}: `floorcall rules check` lists them.)" if len(faults) > 1 else ""
        super().__init__("house-rules", faults[0] + more)
        self.faults = faults


def find_rulebook(name: str, folder: Path = Path()) -> Rulebook:
    """By its id, or by the name of a TOML file. Only for what this computer's own user has written."""
    is_file = name.lower().endswith(".toml") and _files_allowed.get()
    return read_house_rules(folder / name) if is_file else rulebook(name.lower())


@contextmanager
def no_rulebook_files() -> Iterator[None]:
    """While serving other people, in this task and whatever it starts, no rulebook's name is taken for a path."""
    token = _files_allowed.set(False)
    try:
        yield
    finally:
        _files_allowed.reset(token)


def read_house_rules(path: Path) -> Rulebook:
    return adopt(_read(path, ()))


def adopt(book: Rulebook) -> Rulebook:
    """Keep an edition for as long as this process runs, as the latest of its name."""
    _adopted[book.id] = _adopted.pop(book.id, book)
    return book


def editions(short_id: str) -> list[Rulebook]:
    """Those adopted, latest first, including the house rules that they extend."""
    found = []
    for latest in reversed(list(_adopted.values())):
        found += [book for book in latest.lineage if book.document and book.short_id == short_id]
    return list(dict.fromkeys(found))


def restore_house_rules(document: str) -> Rulebook:
    """From a room's own records. They are not judged again, so that a stricter check never shuts a table."""
    files = json.loads(document)
    book = rulebook(files[0]["extends"])
    for data in files:
        book = _edition(book, data)
    return book


@lru_cache(maxsize=64)
def carried_house_rules(document: str) -> Rulebook:
    """From a hand, which may be anybody's."""
    source = "The hand's house rules"
    try:
        files = json.loads(document) if len(document) <= MOST_BYTES else None
    except (ValueError, RecursionError):
        files = None
    if not isinstance(files, list) or not 0 < len(files) <= MOST_FILES or not all(map(_is_complete, files)):
        raise BadHouseRules(f"{source} are damaged. Export the hand again, or name the rulebook.")
    _refuse(source, (fault for data in files for fault in faults_in(data)))
    book = _shipped(source, files[0]["extends"])
    for data in files:
        book = _checked(source, book, data)
    return book


def _is_complete(data: Any) -> bool:
    return isinstance(data, dict) and {"id", "name", "title", "extends"} <= data.keys()


def _read(path: Path, extending: tuple[Path, ...]) -> Rulebook:
    try:
        text = read_text(path, MOST_BYTES)
    except BadInput as error:
        raise BadHouseRules(str(error)) from None
    source, data = str(path), _parse(str(path), text)
    if not data["extends"].lower().endswith(".toml"):
        return _from_file(source, text, _shipped(source, data["extends"].lower(), text))
    beneath, chain = path.parent / data["extends"], (*extending, path.resolve())
    if not os.path.isfile(beneath):  # noqa: PTH113, for Path would raise on a name that is too long
        _refuse(source, [(("extends",), f"There is no file {beneath}.")], text)
    if beneath.resolve() in chain:
        circle = " extends ".join(each.name for each in (*chain, beneath))
        _refuse(source, [(("extends",), f"The files go round in a circle: {circle}.")], text)
    if len(chain) == MOST_FILES:
        _refuse(source, [(("extends",), f"At most {MOST_FILES} files can extend one another.")], text)
    return _from_file(source, text, _read(beneath, chain))


@lru_cache(maxsize=64)
def _parse(source: str, text: str) -> dict[str, Any]:
    try:
        data = tomllib.loads(text)
        _refuse(source, faults_in(data), text)
    except RecursionError:
        raise BadHouseRules(f"{source}: its lists or tables are nested too deeply.") from None
    except BadHouseRules:
        raise
    except ValueError as error:
        raise BadHouseRules(syntax_fault(source, text, str(error))) from None
    return data


@lru_cache(maxsize=64)
def _from_file(source: str, text: str, parent: Rulebook) -> Rulebook:
    data = _parse(source, text)
    stem = unicodedata.normalize("NFKD", Path(source).stem).encode("ascii", "ignore").decode().lower()
    id = data.get("id") or re.sub("[^a-z0-9]+", "-", stem).lstrip("0123456789-")[:40].rstrip("-") or "house"
    name = _tidy(data.get("name", id.replace("-", " ").capitalize()))
    title = _tidy(data.get("title", f"House rules of {name}"))
    return _checked(source, parent, data | {"id": id, "name": name, "title": title, "extends": parent.short_id}, text)


def _tidy(words: str) -> str:
    return unicodedata.normalize("NFC", " ".join(words.split()))


def _shipped(source: str, id: str, text: str = "") -> Rulebook:
    if id not in rulebook_ids():
        guess = f'Did you mean "{nearest(id, rulebook_ids())}"?'
        message = f"There is no rulebook {id[:60]!r}. {guess} Extend {either([*rulebook_ids(), 'a .toml file'])}."
        _refuse(source, [(("extends",), message)], text)
    return rulebook(id)


def _checked(source: str, parent: Rulebook, data: dict[str, Any], text: str = "") -> Rulebook:
    if data["id"] in (*rulebook_ids(), *(book.short_id for book in parent.lineage)):
        message = f'The id "{data["id"]}" is taken. Give these rules their own: for instance, id = "my-room".'
        _refuse(source, [(("id",), message)], text)
    book = _edition(parent, data)
    if len(book.document) > MOST_BYTES:
        raise BadHouseRules(f"{source}: with the files that it extends, it is over the limit of {MOST_BYTES:,} bytes.")
    _refuse(source, clashes_in(book), text)
    return book


def _edition(parent: Rulebook, data: dict[str, Any]) -> Rulebook:
    document = json.dumps([*json.loads(parent.document or "[]"), data], sort_keys=True, separators=(",", ":"))
    id = f"{data['id']}@{sha256(document.encode()).hexdigest()[:12]}"
    return EDITIONS.setdefault(id, extend(parent, id, data, document))


def _refuse(source: str, faults: Iterable[Fault], text: str = "") -> None:
    """Raise if there is any fault. Given the file's text, each is told with its line."""
    found = dict(islice(faults, MOST_FAULTS))
    if not found:
        return
    if not text:
        raise BadHouseRules(*(f"{source}: {message}" for message in found.values()))
    lines = key_lines(text)
    placed = [(max(lines.get(key[:n], 1) for n in range(len(key) + 1)), message) for key, message in found.items()]
    raise BadHouseRules(*(f"{source}, line {line}: {message}" for line, message in sorted(placed)))
