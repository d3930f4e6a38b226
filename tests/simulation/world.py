"""Processes, clients and faults around one real store. Every choice comes from one seed, so a run can be repeated."""

import random
from collections import Counter
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial

from sqlalchemy import event

from floorcall.rulebooks import Refusal
from floorcall.store import InDoubt, Standing, Store, StoreError
from floorcall.store.errors import Unavailable
from tests.simulation.processes import EPOCH_MS, Process
from tests.simulation.witness import Witness

PATIENCE_MS = 5000  # before a client sends a request again


@dataclass(eq=False)
class Request:
    """`send` takes a service and the command's id. A client yields this and is given the result, or the `Refusal`."""

    send: object
    command: bool = True
    id: str = ""
    attempts: int = 0
    outcomes: list = field(default_factory=list)
    again_at: int = 0


@dataclass(eq=False)
class _Client:
    script: object
    wakes_at: int = 0
    request: Request | None = None


class World:
    def __init__(self, seed, folder):
        self.random, self.now = random.Random(seed), EPOCH_MS
        self.store, self.witness = Store.open(folder), Witness()
        self.faulty, self.faults = False, Counter()
        self.watched = []  # tables, each with a viewer, for which every process keeps a socket
        self._clients, self._attempts, self._echoes = [], [], []
        self._requests = self._started = self._full_until = 0
        self._statements_left = None  # before a transaction is cut short
        self._rig(self.store._database._engine)
        self.processes = [self._start() for _ in range(self.random.choice((1, 2, 2, 3)))]
        self._restarts = {}

    def close(self):
        for process in self.processes:
            if not process.dead:
                process.kill()
        self.store.close()

    def add(self, script):
        """A generator that yields a `Request`, or milliseconds to wait."""
        self._clients.append(_Client(script))

    def watch(self, table, viewer):
        self.watched.append((table, viewer))
        for process in self.processes:
            if not process.dead:
                process.watch(table, viewer)

    def run(self, ms, until=lambda: False):
        end = self.now + ms
        while self.now < end and not until():
            self._move_clients()
            for _ in range(self.random.randint(1, 40)):
                if not self._move_a_process():
                    break
            self.now += (step_ms := self.random.randint(1, 120))
            self._restart_the_dead()
            if self.faulty and self.random.random() < step_ms / 6000:
                self._mishap()
            for process in self.processes:
                if process.running and self.now - process.well_since > self.witness.STALE_MS:
                    self.witness.check_watchers(process.seen, self.now)
        return until()

    def _chance(self, fault, probability):
        happens = self.faulty and self.random.random() < probability
        self.faults[fault] += happens
        return happens

    def _mishap(self):
        process, ms = self.random.choice(self.processes), self.random.choice((300, 2000, 8000))
        fault = self.random.choice(("crash", "freeze", "cut off", "full disk", "power cut"))
        self.faults[fault] += 1
        if fault == "freeze":
            process.frozen_until = self.now + ms * self.random.choice((1, 3))
        elif fault == "cut off":
            process.cut_off_until = self.now + ms
        elif fault == "full disk":
            self._full_until = self.now + ms
        else:
            for each in [process] if fault == "crash" else self.processes:
                self._crash(each)
        process.well_since = max(process.well_since, process.frozen_until, process.cut_off_until)
        for each in self.processes:
            each.well_since = max(each.well_since, self._full_until)

    def _start(self):
        self._started += 1
        process = Process(self, f"server {self._started}")
        for table, viewer in self.watched:
            process.watch(table, viewer)
        return process

    def _crash(self, process):
        if not process.dead:
            process.kill()
            self._restarts[self.processes.index(process)] = self.now + self.random.choice((100, 1000, 5000))

    def _restart_the_dead(self):
        for index, at in list(self._restarts.items()):
            if at <= self.now:
                del self._restarts[index]
                self.processes[index] = self._start()

    def _move_a_process(self):
        moves = []
        for process in self.processes:
            if process.running:
                process.settle()
                moves += [(self._do_job, process)] * len(process.jobs) + [(self._reply, process)] * len(process.replies)
                moves += [(self._notify, process)] * len(process.notices) + [(self._store, process)] * bool(
                    process.commits
                )
        if moves:
            move, process = self.random.choice(moves)
            move(process)
        return bool(moves)

    def _any(self, queue):
        return queue.pop(self.random.randrange(len(queue)))

    def _do_job(self, process):
        """The answer may be out of date by the time it arrives."""
        job, future = self._any(process.jobs)
        try:
            if self.now < process.cut_off_until:
                raise Unavailable("The database cannot be reached.")
            process.replies.append(partial(_resolve, future, None, job()))
        except StoreError as error:
            process.replies.append(partial(_resolve, future, error))

    def _reply(self, process):
        self._any(process.replies)()

    def _notify(self, process):
        moved = self._any(process.notices)
        if self._chance("repeated notice", 0.05):
            process.notices.append(moved)
        if not self._chance("lost notice", 0.3):
            process.hear(moved)

    def _store(self, process):
        if self._chance("crash before a commit", 0.01):
            return self._crash(process)
        batch = [each for each in process.commits if each[1].set_running_or_notify_cancel()]
        process.commits = []
        if self.now < process.cut_off_until:
            outcomes = [Unavailable("The database cannot be reached.") for _ in batch]
        else:
            dies = self._chance("crash during a commit", 0.01)
            in_doubt = self._chance("commit in doubt", 0.03)
            with self._cut_short(dies or (in_doubt and self.random.random() < 0.5)):
                outcomes = self._commit(process, [commit for commit, _ in batch])
            self.faults["write refused by a full disk"] += any("full" in str(outcome) for outcome in outcomes)
            outcomes = [InDoubt("The connection broke at COMMIT.") for _ in batch] if in_doubt else outcomes
        process.replies += [partial(_resolve, each[1], outcome) for each, outcome in zip(batch, outcomes, strict=True)]
        if self.now >= process.cut_off_until and (dies or self._chance("crash after a commit", 0.01)):
            self._crash(process)
        return None

    def _commit(self, process, commits):
        with self.store._writer._changed:  # so that they are one batch
            futures = [self.store.commit(commit) for commit in commits]
        outcomes = [future.exception() for future in futures]
        for commit in (commit for commit, outcome in zip(commits, outcomes, strict=True) if outcome is None):
            self.witness.stored(commit, self.now)
            moved = [Standing(each.stream, each.after + len(each.events), each.deadline_ms) for each in commit.appends]
            for other in self.processes:
                other.notices += [moved] if other is not process else []
        return outcomes

    @contextmanager
    def _cut_short(self, cut):
        self._statements_left = self.random.randint(1, 9) if cut else None
        yield
        self._statements_left = None

    def _rig(self, engine):
        @event.listens_for(engine, "checkout")
        def fill_or_free_the_disk(connection, *_):
            connection.execute("PRAGMA synchronous = OFF")  # it is processes that crash here, and not the machine
            connection.execute(f"PRAGMA max_page_count = {1 if self.now < self._full_until else 2**30}")

        @event.listens_for(engine, "before_cursor_execute")
        def count_down(*_):
            if self._statements_left is not None:
                self._statements_left -= 1
                if self._statements_left < 0:
                    raise Unavailable("The transaction was cut short.")

    def _move_clients(self):
        self._collect_answers()
        for at, request in [echo for echo in self._echoes if echo[0] <= self.now]:
            self._echoes.remove((at, request))
            self._attempt(request)
        for client in list(self._clients):
            request = client.request
            if request and not request.outcomes:
                if request.again_at <= self.now:
                    self._attempt(request)
            elif client.wakes_at <= self.now:
                self._resume(client, request.outcomes[0] if request else None)

    def _resume(self, client, outcome):
        client.request = None
        try:
            wanted = client.script.send(outcome)
        except StopIteration:
            self._clients.remove(client)
            return
        if isinstance(wanted, int):
            client.wakes_at = self.now + wanted
            return
        self._requests += 1
        client.request, wanted.id = wanted, f"request-{self._requests}"
        self._attempt(wanted)
        if wanted.command and self._chance("duplicate", 0.15):
            self._echoes.append((self.now + self.random.choice((0, 0, 200, 4000)), wanted))

    def _attempt(self, request):
        process = self.random.choice(self.processes)
        request.again_at = self.now + (500 if process.dead else PATIENCE_MS)
        if not process.dead:
            request.attempts += 1
            self.faults["retry"] += request.command and request.attempts > 1

            async def serve():
                with suppress(StoreError):
                    try:
                        return [await request.send(process.service, request.id)]
                    except Refusal as refusal:
                        return [] if refusal.code == "busy" else [refusal]
                return []

            self._attempts.append((request, process, process.loop.create_task(serve())))

    def _collect_answers(self):
        for attempt in [each for each in self._attempts if each[2].done()]:
            self._attempts.remove(attempt)
            request, process, task = attempt
            outcomes = [] if process.dead else task.result()
            if outcomes and request.command:
                self.witness.check_answer(request, outcomes[0])
            if outcomes and not self._chance("lost answer", 0.02):
                request.outcomes += outcomes
            request.again_at = min(request.again_at, self.now + 300)


def _resolve(future, error, result=None):
    if not future.done():
        future.set_exception(error) if error else future.set_result(result)
