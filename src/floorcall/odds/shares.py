"""Each hand's share of the pot: choosing how to work it out, and sharing that work between threads.

Effort is reckoned in microseconds of plain Python on an ordinary machine. It is never measured, so the same question
gets the same answer however busy the machine is.
"""

import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import combinations
from math import comb, sqrt
from random import Random
from types import ModuleType

from msgspec import Struct
from msgspec.structs import replace

from floorcall.cards import HAND_SIZE, RANKS
from floorcall.odds import extra, plain
from floorcall.odds.deal import Cards, Deal
from floorcall.odds.plain import Tally
from floorcall.rulebooks import Refusal

QUICK = 3_000_000
MOST_SAMPLES = 10**9
Z_95 = 1.96

_KERNEL_SPEED = 100
_LONGEST = 3600 * 1_000_000
_MOST_HOLDINGS = 100_000  # they are listed before the work begins
_USUAL_SAMPLES = 2_000_000
_SAMPLES_A_JOB = 1000  # in plain Python
_MOST_JOBS = 1000
_SAMPLES_FOR_A_DISCARD = 2000
_WORTH_A_THREAD = 500_000

Job = tuple[Callable[[], Tally], int]  # and how many times it counts
Track = Callable[[Iterable[Tally], int], Iterable[Tally]]  # given the jobs' results and their number, to show progress


class Equity(Struct, frozen=True):
    """Each list has an entry for each hand, from 0 to 1."""

    equity: list[float]  # the mean share of the pot
    exact: bool
    error: list[float]  # the half-width of a 95% confidence interval; 0 if exact
    win: list[float]  # the chance of all of the pot
    tie: list[float]  # the chance of part of it
    deals: int  # counted or sampled


class Method(Struct, frozen=True, kw_only=True):
    exact: bool = False  # however long it takes
    samples: int | None = None  # sample so many, even if exact would be quick
    seed: int = 0
    threads: int | None = None  # None: one for each core
    compiled: bool = True  # where the kernels are installed
    quick: int = QUICK

    def __post_init__(self) -> None:
        if self.exact and self.samples is not None:
            raise Refusal("method", "Ask for an exact answer or a number of samples, not both.")
        if self.samples is not None and not 2 <= self.samples <= MOST_SAMPLES:
            raise Refusal("method", f"Take 2 to {MOST_SAMPLES:,} samples, not {self.samples:,}.")
        if self.threads is not None and self.threads < 1:
            raise Refusal("method", f"Use at least one thread, not {self.threads}.")


def shares(deal: Deal, method: Method, track: Track | None = None) -> Equity:
    deal = after_discards(deal)
    use = deal.terms.game.hole_cards_used
    compiled = method.compiled and extra.can_rank(deal.terms, HAND_SIZE if use else deal.hole_size + deal.board_size)
    worker, speed = (_kernels(), _KERNEL_SPEED) if compiled else (plain, 1)
    effort = exact_effort(deal)
    if method.exact and effort > _LONGEST * speed:
        raise Refusal("method", f"There are {deal.count:.1e} ways to finish this hand, too many to count. Sample them.")
    exact = method.exact or (method.samples is None and effort <= method.quick * speed)
    if exact:
        deals, jobs = deal.count, _exact_jobs(deal, worker)
    else:
        deals = method.samples or min(_USUAL_SAMPLES, _rounded(method.quick * speed / _showdown_effort(deal) / 2))
        jobs, effort = _sampling_jobs(deal, worker, deals, method.seed, speed), deals * _showdown_effort(deal)
    threads = (method.threads or os.cpu_count() or 1) if compiled and effort > _WORTH_A_THREAD else 1
    return _summed(_run(jobs, min(threads, len(jobs)), track), deals, exact)


def after_discards(deal: Deal) -> Deal:
    """A hand with a card too many keeps those that do best, on the board so far, against one unknown hand."""
    if all(len(hole) <= deal.hole_size for hole in deal.holes):
        return deal
    return replace(deal, holes=tuple(_kept(deal, hole) if len(hole) > deal.hole_size else hole for hole in deal.holes))


def exact_effort(deal: Deal) -> float:
    if not _counts_boards(deal):
        return deal.count * _showdown_effort(deal)
    rank_sets = comb(len(RANKS) + deal.to_come - 1, deal.to_come)
    return _holdings(deal) * rank_sets * (2 * _showdown_effort(deal) + 20)


def _kept(deal: Deal, hole: Cards) -> Cards:
    unseen = tuple(card for card in deal.terms.cards if card not in hole and card not in deal.board)

    def worth(kept: Cards) -> float:  # each choice meets the same cards, so that luck cancels out
        return plain.sample(replace(deal, holes=(kept, ()), stub=unseen), _SAMPLES_FOR_A_DISCARD, 0)[0][0]

    return max(combinations(hole, deal.hole_size), key=worth)


def _kernels() -> ModuleType:
    from floorcall.odds import compiled

    return compiled


def _showdown_effort(deal: Deal) -> float:
    use = deal.terms.game.hole_cards_used
    ranking = 2 + comb(deal.hole_size, use) * comb(deal.board_size, HAND_SIZE - use) / 5 if use else 1.5
    if deal.terms.low_style == "badugi":
        ranking = 10 * comb(deal.hole_size + deal.board_size, 4) + 20
    return 4 + len(deal.holes) * len(deal.terms.halves) * ranking


def _holdings(deal: Deal) -> int:
    return replace(deal, board_size=len(deal.board)).count


def _counts_boards(deal: Deal) -> bool:
    """It pays with most of the board to come. Suits must matter only to a flush, and a board must allow only one."""
    one_suit = not deal.terms.sign.joker and (deal.terms.game.hole_cards_used or deal.hole_size) <= 2
    by_ranks = deal.terms.low_style not in ("badugi", "deuce-to-seven")
    return one_suit and by_ranks and deal.to_come >= 4 and _holdings(deal) <= _MOST_HOLDINGS


def _exact_jobs(deal: Deal, worker: ModuleType) -> list[Job]:
    if _counts_boards(deal):
        return [(partial(worker.every_board, filled), times) for filled, times in deal.with_full_holes()]
    return [(partial(worker.every_deal, deal, first), 1) for first in range(len(deal.stub) if any(deal.missing) else 1)]


def _sampling_jobs(deal: Deal, worker: ModuleType, samples: int, seed: int, speed: int) -> list[Job]:
    """Each has a seed of its own, so the answer does not depend on how many threads share them."""
    seeds, size = Random(seed), max(_SAMPLES_A_JOB * speed, samples // _MOST_JOBS)
    counts = [min(size, samples - done) for done in range(0, samples, size)]
    return [(partial(worker.sample, deal, count, seeds.getrandbits(32)), 1) for count in counts]


def _rounded(samples: float) -> int:
    return max(_SAMPLES_A_JOB, int(float(f"{samples:.0e}")))


def _run(jobs: Sequence[Job], threads: int, track: Track | None) -> list[Tally]:
    def work(job: Job) -> Tally:
        run, times = job
        return [[times * each for each in sums] for sums in run()]

    def gather(tallies: Iterable[Tally]) -> list[Tally]:
        return list(track(tallies, len(jobs)) if track else tallies)

    if threads == 1:
        return gather(map(work, jobs))
    pool = ThreadPoolExecutor(threads)
    try:
        return gather(pool.map(work, jobs))
    finally:
        pool.shutdown(cancel_futures=True)  # so that Ctrl-C does not wait for the rest


def _summed(tallies: Sequence[Tally], deals: int, exact: bool) -> Equity:
    means = [[sum(column) / deals for column in zip(*rows, strict=True)] for rows in zip(*tallies, strict=True)]
    equity, squares, win, tie = map(list, zip(*means, strict=True))
    if exact:
        return Equity(equity, True, [0.0] * len(equity), win, tie, deals)
    # An outcome that was never met may still have a chance of up to about three in the number of samples.
    error = [
        max(3 / deals, Z_95 * sqrt(max(0, square - mean * mean) / (deals - 1)))
        for mean, square in zip(equity, squares, strict=True)
    ]
    return Equity(equity, False, error, win, tie, deals)
