"""A real `Service` and its `Timers` in a process that moves only when the simulation lets it.

Each has an event loop of its own, on the simulation's clock. Whatever it would hand to a thread, and each commit, waits
in a queue until the simulation does it, fails it, or throws it away with the process.
"""

import asyncio
from concurrent.futures import Future
from contextlib import contextmanager
from functools import partial

from floorcall.cards import entropy
from floorcall.service import Service, Timers
from floorcall.store import StoreError

EPOCH_MS = 1_800_000_000_000


class _Loop(asyncio.SelectorEventLoop):
    def __init__(self, process):
        super().__init__()
        self._process = process
        self._clock_resolution = 1e-6

    def time(self):
        return (self._process.world.now - EPOCH_MS) / 1000

    def run_in_executor(self, executor, function, *arguments):
        future = self.create_future()
        self._process.jobs.append((partial(function, *arguments), future))
        return future

    def settle(self):
        """Until every task is waiting for the store or the clock."""
        while self._ready or (self._scheduled and self._scheduled[0].when() <= self.time()):
            self.call_soon(self.stop)
            self.run_forever()


class _Connection:
    """The store, as one process reaches it."""

    def __init__(self, process):
        self._process = process

    def __getattr__(self, name):
        return getattr(self._process.world.store, name)

    def commit(self, commit):
        self._process.commits.append((commit, future := Future()))
        return future

    @contextmanager
    def listening(self, hear):
        self._process.hear = hear
        yield


class Process:
    def __init__(self, world, name):
        self.world, self.name = world, name
        self.jobs, self.commits = [], []  # each with its future
        self.replies, self.notices = [], []  # on their way back
        self.hear = lambda moved: None
        self.dead = False
        self.frozen_until = self.cut_off_until = self.well_since = world.now
        self.seen = {}  # by table: what its watcher here last saw
        self.loop = _Loop(self)
        self.service = Service(_Connection(self), lambda: world.now, entropy(world.random.getrandbits(32)))
        self._lasting = [self.loop.create_task(Timers(self.service).run())]

    @property
    def running(self):
        return not self.dead and self.world.now >= self.frozen_until

    def watch(self, table, viewer):
        """As a socket does."""

        async def views():
            while True:
                try:
                    with self.service.tables.watch(table) as changed:
                        while True:
                            changed.clear()
                            self.seen[table] = view = (await self.service.online.view(table, viewer)).table
                            self.world.witness.check_view(view, viewer)
                            await changed.wait()
                except StoreError:
                    await asyncio.sleep(0.5)

        self._lasting.append(self.loop.create_task(views()))

    def settle(self):
        self.loop.settle()
        for task in self._lasting:
            if task.done():
                task.result()

    def kill(self):
        """Nothing that it does from now on reaches the store or a client, so it can be wound up tidily."""
        self.dead = True
        while tasks := asyncio.all_tasks(self.loop):
            for _, future in self.commits:
                future.cancel()
            for reply in self.replies:
                reply()
            self.commits, self.replies = [], []
            for task in tasks:
                task.cancel()
            self.loop.settle()
        self.loop.close()
