import gzip
import threading

import pytest

from floorcall.store import Append, Commit, NewEvent, Store, StoreError, Transfer, check_backup
from tests.support.databases import direct_connection


def pay(store, stream, amount=5):
    event = NewEvent("Paid", b"\x00\xff" + stream.encode(), secret=b"AsKs")
    transfers = [Transfer("cents", "cage", stream, amount, "né\n=1+1")]
    version = store.version(stream)
    append = Append(stream, version, [event], transfers, deadline_ms=99)
    store.commit(Commit(7, [append], f"{stream}/{version}", b"yes", [b"rules"])).result()


@pytest.fixture
def file(store, tmp_path):
    for stream in ("b", "a", "b"):
        pay(store, stream, 2**62)
    store.beat(1000, 3000)
    store.back_up(tmp_path / "room.backup")
    return tmp_path / "room.backup"


def test_a_backup_goes_to_the_other_database_and_comes_out_the_same(file, location, tmp_path, request):
    other = tmp_path / "other" if isinstance(location, str) else request.getfixturevalue("postgres_url")
    with Store.open(other) as restored:
        restored.restore(file)
        restored.back_up(tmp_path / "again")
        assert gzip.decompress((tmp_path / "again").read_bytes()) == gzip.decompress(file.read_bytes())
        assert (restored.streams(""), restored.load("a").events[0].secret) == (["b", "a"], b"AsKs")
        pay(restored, "a")
        assert [each.id for each in restored.transfers("cents", 0, restored.last_transfer())] == [1, 2, 3, 4]


def test_a_backup_made_among_commits_is_of_one_moment(store, tmp_path):
    busy = threading.Thread(target=lambda: [pay(store, f"table/{number % 3}") for number in range(60)])
    busy.start()
    counts = [store.back_up(tmp_path / str(number)) for number in range(15)]
    busy.join()
    assert all(each["events"] == each["secrets"] == each["transfers"] == each["commands"] for each in counts)


def test_a_backup_is_private_and_replaces_nothing(file, store):
    assert file.stat().st_mode & 0o077 == 0
    with pytest.raises(StoreError, match="never replaces"):
        store.back_up(file)
    with pytest.raises(StoreError, match="Cannot write"):
        store.back_up(file.parent / "nowhere" / "room.backup")
    assert not list(file.parent.glob(".floorcall-*"))


def test_a_room_with_data_is_not_restored_over(file, store):
    pay(store, "c")
    with pytest.raises(StoreError, match="already holds a room"):
        store.restore(file)
    assert store.streams("") == ["b", "a", "c"]


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda packed, text: packed[:-20], "cut short"),
        (lambda packed, text: text[: text.rindex(b"{")], "cut short"),
        (lambda packed, text: text.replace(b'"cage"', b'"cafe"'), "checksum is wrong"),
        (lambda packed, text: text + text, "checksum is wrong"),
        (lambda packed, text: text.replace(b'"memo"', b'"note"'), "other tables"),
        (lambda packed, text: text.replace(b'"schema":"', b'"schema":"9'), "newer version"),
        (lambda packed, text: b"SQLite format 3\x00\xff", "not a backup"),
        (lambda packed, text: b"", "not a backup"),
    ],
)
def test_a_damaged_backup_restores_nothing(file, tmp_path, damage, words):
    file.write_bytes(damage(file.read_bytes(), gzip.decompress(file.read_bytes())))
    with Store.open(tmp_path / "new") as new:
        with pytest.raises(StoreError, match=words):
            new.restore(file)
        assert new.streams("") == []


def test_a_backup_that_was_unpacked_is_still_read(file):
    file.write_bytes(gzip.decompress(file.read_bytes()))
    assert check_backup(file)["events"] == 3


def test_a_span_of_the_ledger_is_listed_and_summed(file, store):
    through, heads = store.rule_off()
    pay(store, "b")
    assert [each.target for each in store.transfers("cents", 1, through)] == ["a", "b"]
    assert store.flows("cents", 0, through) == {("cage", "a"): 2**62, ("cage", "b"): 2**63}
    assert [(head.stream, head.version) for head in heads] == [("a", 1), ("b", 2)]


def test_the_ledger_is_ruled_off_only_after_a_slow_commit_has_landed(postgres_url):
    with Store.open(postgres_url) as store, direct_connection(postgres_url) as slow:
        pay(store, "a")
        slow.exec_driver_sql("BEGIN; INSERT INTO transfers VALUES (DEFAULT, 'a', 1, 7, 'cents', 'cage', 'a', 1, '')")
        pay(store, "b")
        landing = threading.Timer(0.2, slow.exec_driver_sql, ["COMMIT"])
        landing.start()
        assert len(store.transfers("cents", 0, store.last_transfer())) == 3
        landing.join()
