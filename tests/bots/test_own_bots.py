import threading
import time
import tomllib
from pathlib import Path

import pytest

from floorcall.bots.authored import Bot
from floorcall.bots.remote import RemoteSeat
from floorcall.odds import extra
from floorcall.practice import sessions
from tests.support.command_line import floorcall
from tests.support.hand_files import answers
from tests.support.server import PATIENCE, Room

EXAMPLES = Path(__file__).parents[2] / "examples"
EXAMPLE = str(EXAMPLES / "bots/pot_odds.py")


@pytest.fixture(autouse=True)
def no_kernels_to_load(monkeypatch):
    monkeypatch.setattr(extra, "installed", lambda: False)


@pytest.fixture
def written(tmp_path):
    def written(body):
        (path := tmp_path / "mine.py").write_text(f"import random\ndef act(view):\n    {body}\n")
        return path

    return written


@pytest.fixture
def served(tmp_path):
    with Room(tmp_path / "room") as room:
        yield room


@pytest.mark.parametrize("game", ["holdem", "pineapple", "seven-card-stud", "draw-blind"])
def test_the_example_plays_hands_that_replay(game):
    done = floorcall("simulate", "--game", game, "--bot", EXAMPLE, "--players", 3, "--hands", 3, "--seed", 1)
    assert [hand["agrees"] for hand in answers(done.stdout)] == [True] * 3
    hands = tomllib.loads(done.stdout).values()
    seats = [hand["players"].index("pot_odds 1") for hand in hands]
    won = sum(hand["finishing_stacks"][n] - hand["starting_stacks"][n] for hand, n in zip(hands, seats, strict=True))
    assert seats == [0, 2, 1]
    assert f"pot_odds 1: {won:+} chips" in done.stderr


def test_the_bot_in_the_guide_plays_in_a_simulation_and_at_a_served_table(served, tmp_path):
    guide, done = (EXAMPLES.parent / "docs/bots.md").read_text(encoding="utf-8"), []
    (bot := tmp_path / "pairs.py").write_text(guide.split("```python\n")[1].split("```")[0])
    hands = floorcall("simulate", "--bot", bot, "--players", 2, "--hands", 20, "--seed", 1).stdout
    assert [hand["agrees"] for hand in answers(hands)] == [True] * 20
    play_against_a_computer(served, lambda link: done.append(floorcall("bot", link, "--bot", bot, "--hands", 1)))
    assert (done[0].exit_code, "Hand 1: " in done[0].stdout) == (0, True)


def test_a_seed_gives_the_same_hands_on_any_number_of_processes(monkeypatch, written):
    monkeypatch.setattr(sessions, "_LEAST_SESSIONS_A_PROCESS", 1)
    bot = written("print('thinking'); return random.choice(['call', 'fold']) if view.options.call else 'call'")
    line = ["simulate", "--rulebook", EXAMPLES / "house-rules/riverside.toml", "--bot", bot, "--bot", bot]
    one, two = (floorcall(*line, "--players", 2, "--hands", 201, "--seed", 5, "--jobs", jobs).stdout for jobs in (1, 2))
    assert one == two
    hands = tomllib.loads(one)
    assert list(hands) == [str(number) for number in range(1, 202)]
    assert hands["1"]["actions"] != hands["101"]["actions"] != hands["201"]["actions"]


def test_an_amount_may_be_one_of_numpys_integers(written):
    bot = written("import numpy; return ('raise', numpy.int64(7)) if view.options.min_to == 4 else 'call'")
    assert "cbr 7" in floorcall("simulate", "--bot", bot, "--bot", bot, "--players", 2, "--hands", 1).stdout


def test_a_bot_is_found_in_a_module_by_its_function(monkeypatch, tmp_path):
    (tmp_path / "my_stable.py").write_text("def steady(view):\n    return 'call'\n")
    monkeypatch.chdir(tmp_path)
    assert "steady 1" in floorcall("simulate", "--bot", "my_stable:steady", "--hands", 1).stdout


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("return 1 / 0", "mine.py, line 3"),
        ("return None", "mine returned None. An action is"),
        ("return 'raise', 7.5", "An action is"),
        ("return 'check'", "may only fold, call or raise"),
        ("return 'raise', 3", "Hand 1: mine was refused. 3 is below the minimum"),
        ("return 'discard', 'Jk'", "does not hold"),
        ("return (", "SyntaxError"),
    ],
)
def test_a_faulty_bot_stops_the_run_and_says_why(written, body, cause):
    done = floorcall("simulate", "--bot", written(body), "--players", 3, "--seed", 1)
    assert (done.exit_code, done.stdout) == (2, "")
    assert cause in done.stderr


@pytest.mark.parametrize(
    ("named", "cause"),
    [("missing.py", "no file missing.py"), ("no_such_module", "No module named"), (f"{EXAMPLE}:play", "no function")],
)
def test_a_bot_that_cannot_be_found_is_named(named, cause):
    assert cause in floorcall("simulate", "--bot", named).stderr


def play_against_a_computer(room, run, meanwhile=lambda view: None):
    host = room.visitor()
    table = host.open_table(blinds=[1, 2])
    host.must(table, "add-computer")
    thread = threading.Thread(target=run, args=(f"{room.url}/t/{table}",), daemon=True)
    thread.start()
    deadline = time.monotonic() + 2 * PATIENCE
    while thread.is_alive() and time.monotonic() < deadline:
        thread.join(0.15)
        view = host.view(table)
        meanwhile(view)
        if all(view["seats"]) and not any(seat["needs_chips"] for seat in view["seats"]) and not bot_to_act(view):
            room.skip_pause(table)
    assert not thread.is_alive()
    return host.view(table)


def bot_to_act(view):
    turn = view["hand"] and view["hand"]["cards"]["turn"]
    return turn is not None and any(seat["in_hand"] == turn and not seat["computer"] for seat in view["seats"])


def test_the_same_example_plays_at_a_served_table_and_then_leaves(served):
    done = []
    view = play_against_a_computer(
        served, lambda link: done.append(floorcall("bot", link, "--bot", EXAMPLE, "--hands", 2))
    )
    assert done[0].exit_code == 0
    assert "pot_odds (bot) has a seat." in done[0].stdout
    assert "Hand 2: " in done[0].stdout
    assert all(seat["computer"] or seat["leaving"] for seat in view["seats"] if seat)


def test_a_call_opens_for_the_least_where_nobody_may_check(written):
    arguments = ("--rulebook", "wa", "--game", "five-card-stud", "--limit", "fixed-limit", "--players", 2, "--hands", 4)
    caller = written('return "call"')
    done = floorcall("simulate", *arguments, "--bot", caller, "--bot", caller)
    assert [hand["agrees"] for hand in answers(done.stdout)] == [True] * 4


@pytest.mark.slow
def test_a_searching_bot_plays_in_a_simulation_and_at_a_served_table(served):
    searching, done = str(EXAMPLES / "bots/rollouts.py"), []
    for game in ("seven-card-stud", "draw-blind"):
        simulated = floorcall(
            "simulate",
            "--rulebook",
            "nsw",
            "--game",
            game,
            "--limit",
            "fixed-limit",
            "--bot",
            searching,
            "--hands",
            2,
            "--seed",
            1,
        )
        assert [hand["agrees"] for hand in answers(simulated.stdout)] == [True] * 2
    play_against_a_computer(served, lambda link: done.append(floorcall("bot", link, "--bot", searching, "--hands", 2)))
    assert (done[0].exit_code, "Hand 2: " in done[0].stdout) == (0, True)


@pytest.mark.slow
def test_a_bot_buys_in_again_and_outlasts_a_restart(served):
    said, restarted = [], []
    shover = Bot("shover", lambda view: ("raise", view.options.max_to) if "raise" in view.options.can else "call")

    def restart_once(view):
        if view["hand"] and not restarted:
            restarted.append(served.stop())
            served.start()

    view = play_against_a_computer(
        served, lambda link: RemoteSeat(link, shover, said.append).play("Shover", 4, 8), restart_once
    )
    assert "The connection was lost. Trying again." in said
    assert any(line.endswith(": 0 in chips.") for line in said[:-1])
    assert next(each["bought"] for each in view["standings"] if each["name"] == "Shover") > 4


def test_a_wrong_link_is_explained(served):
    assert "is not a table's link" in floorcall("bot", served.url, "--bot", EXAMPLE).stderr
    assert "no table at this link" in floorcall("bot", f"{served.url}/t/nothing", "--bot", EXAMPLE).stderr.lower()
