import json
import re
import signal
import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from floorcall.web import listen
from tests.support.command_line import COMMAND, floorcall
from tests.support.server import PATIENCE, Visitor

pytestmark = pytest.mark.slow

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")


@contextmanager
def serving(folder, *options):
    command = [*COMMAND, "serve", "--port", "0", "--data", folder, *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process, re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline())[0]
        finally:
            process.kill()


@posix_only
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_the_room_prints_its_link_and_stops_cleanly_with_a_socket_open(tmp_path, stop):
    with serving(tmp_path) as (process, url), httpx.Client(base_url=url, trust_env=False) as http:
        assert "Only this computer" in process.stdout.readline()
        ann = Visitor(http)
        with ann.socket(ann.open_table(blinds=[1, 2])) as socket:
            socket.next("snapshot")
            process.send_signal(stop)
            assert process.wait(PATIENCE) == 0
        assert process.stderr.read() == ""


def test_a_killed_room_keeps_what_it_acknowledged(tmp_path):
    with httpx.Client(trust_env=False) as http:
        ann = Visitor(http)
        with serving(tmp_path) as (_, http.base_url):
            table = ann.open_table(blinds=[1, 2])
            ann.must(table, "sit", name="Ann", buy_in=150)
            before = ann.view(table)
        with serving(tmp_path) as (_, http.base_url):
            assert ann.view(table) == before


def test_a_public_name_and_a_limit_are_given_by_flags(tmp_path):
    with serving(tmp_path, "--host-name", "poker.example.org", "--limit", "writes-a-minute=1") as (_, url):
        hosts = ("other.example.org", "poker.example.org", "poker.example.org")
        answers = [httpx.post(f"{url}/api/v1/tables", headers={"Host": host}, trust_env=False) for host in hosts]
    assert [answer.json()["code"] for answer in answers] == ["unknown-host", "malformed", "throttled"]
    result = floorcall("serve", "--limit", "chairs=5", "--data", tmp_path)
    assert (result.exit_code, "no limit named 'chairs'" in result.stderr) == (2, True)


@posix_only
def test_metrics_have_a_port_of_their_own_and_like_the_log_give_nothing_away(tmp_path):
    flags = "--metrics-port", "0", "--log-format", "json"
    with serving(tmp_path, *flags) as (process, url), httpx.Client(base_url=url, trust_env=False) as http:
        metrics = next(line for line in process.stdout if "metrics" in line).split()[-1]
        setup = next(line for line in process.stdout if "set-up/" in line).split()[-1]
        zelda = Visitor(http)
        table = zelda.open_table(blinds=[1, 2])
        zelda.must(table, "sit", name="Zelda", buy_in=150)
        assert [http.get(path).status_code for path in (setup, "/metrics", f"/{table}")] == [200, 404, 404]
        with zelda.socket(table) as socket:
            socket.next("snapshot")
            page = http.get(metrics).text
        process.terminate()
        log = process.communicate(timeout=PATIENCE)[1]
    samples = (sample for family in text_string_to_metric_families(page) for sample in family.samples)
    figures = {(sample.name, *sample.labels.values()): sample.value for sample in samples}
    assert figures["floorcall_sockets",] == figures["floorcall_events_total", "Sat"] == 1
    assert figures["floorcall_requests_total", "/api/v1/tables/{table_id}/commands", "200"] == 1
    assert figures["floorcall_requests_total", "none", "404"] == 2
    assert figures["floorcall_commits_total", "stored"] >= figures["floorcall_change_seconds_count",] >= 2
    assert figures["floorcall_commits_total", "failed"] == figures["floorcall_log_lines_total", "error"] == 0
    assert [json.loads(line)["message"] for line in log.splitlines()][-2:] == [f"Open at {url}/", "Stopped"]
    assert not any(secret in page + log for secret in ("Zelda", table, setup.rpartition("/")[2]))


def test_a_metrics_port_in_use_is_named(tmp_path):
    with listen("127.0.0.1", 0) as taken:
        port = taken.getsockname()[1]
        result = floorcall("serve", "--port", 0, "--metrics-port", port, "--data", tmp_path / "room")
    assert (result.exit_code, f"metrics on '127.0.0.1', port {port}" in result.stderr) == (2, True)


def test_a_port_in_use_is_named_with_the_remedy(tmp_path):
    with listen("127.0.0.1", 0) as taken:
        port = taken.getsockname()[1]
        result = floorcall("serve", "--port", port, "--data", tmp_path / "room")
    assert result.exit_code == 2
    assert f"Port {port} is in use" in result.stderr
    assert "--port" in result.stderr
    assert not (tmp_path / "room").exists()
