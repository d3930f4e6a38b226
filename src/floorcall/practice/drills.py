"""A drill is a rulebook, topics, a count and a seed. Its questions follow from those, so nothing need be stored."""

import secrets
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from random import Random

from msgspec import Struct

from floorcall.practice.betting_questions import random_commission, random_largest_raise
from floorcall.practice.hand_questions import random_showdown
from floorcall.practice.pot_questions import random_side_pots
from floorcall.practice.questions import Question
from floorcall.practice.ruling_questions import random_ruling
from floorcall.rulebooks import Refusal, clause, either, rulebook

USUAL_COUNT, MOST_QUESTIONS = 20, 100
MOST_SEED = 10**9


class Topic(Struct, frozen=True):
    title: str
    summary: str
    make: Callable[[str, Random], Question]


TOPICS = {
    "pots": Topic("Side pots", "Build the pots, and say who can win each.", random_side_pots),
    "limits": Topic("Pot limits", "The largest raise at pot limit and half pot.", random_largest_raise),
    "commission": Topic("Commission", "Rates, caps, rounding and uncalled bets.", random_commission),
    "hands": Topic("Reading hands", "Who wins, in each game and deck of the rulebook.", random_showdown),
    "rulings": Topic("Rulings", "Chips, words, turns and dealing errors.", random_ruling),
}


@lru_cache(maxsize=64)
def topics_of(book: str) -> tuple[str, ...]:
    """House rules may leave a topic nothing to ask about, as by taking no commission."""
    rulebook(book)
    topics = []
    for name, topic in TOPICS.items():
        with suppress(Refusal):
            topic.make(book, Random(0))
            topics.append(name)
    return tuple(topics)


def new_seed() -> int:
    return secrets.randbelow(10**6)


class Drill(Struct, frozen=True):
    rulebook: str
    topics: tuple[str, ...]
    count: int
    seed: int

    def __post_init__(self) -> None:
        offered = topics_of(self.rulebook)
        if not self.topics:
            raise Refusal("malformed", "Choose at least one topic.")
        for topic in self.topics:
            if topic not in offered:
                name = rulebook(self.rulebook).name
                raise Refusal("malformed", f"{name} has no questions on {topic[:40]!r}. Choose {either(offered)}.")
        if not 1 <= self.count <= MOST_QUESTIONS:
            raise Refusal("malformed", f"A drill has 1 to {MOST_QUESTIONS} questions.")
        if not 0 <= self.seed <= MOST_SEED:
            raise Refusal("malformed", f"A seed is a whole number from 0 to {MOST_SEED:,}.")

    def topic(self, index: int) -> Topic:
        """Topics take turns, in an order that does not depend on how they were listed."""
        chosen = [topic for name, topic in TOPICS.items() if name in self.topics]
        return chosen[index % len(chosen)]

    def question(self, index: int) -> Question:
        return self.topic(index).make(self.rulebook, Random(f"{self.seed}/{index}"))


class Mark(Struct, frozen=True):
    right: bool
    seconds: int


class Score(Struct, frozen=True):
    right: int
    asked: int
    seconds: int

    @property
    def percent(self) -> int:
        return round(100 * self.right / self.asked) if self.asked else 0

    @property
    def time(self) -> str:
        return f"{self.seconds // 60}:{self.seconds % 60:02}"


class Result(Struct, frozen=True):
    total: Score
    by_topic: dict[str, Score]
    missed: dict[str, int]  # how many wrong answers rested on each clause, most first


def result(drill: Drill, marks: Sequence[Mark]) -> Result:
    by_topic: dict[str, list[Mark]] = {}
    missed: Counter[str] = Counter()
    for index, mark in enumerate(marks):
        by_topic.setdefault(drill.topic(index).title, []).append(mark)
        if not mark.right:
            # A sub-clause has the gist of the clause that holds it, so the two would read as one line twice.
            missed.update(dict.fromkeys((clause(each).citation for each in drill.question(index).clauses), 1))
    return Result(_score(marks), {title: _score(some) for title, some in by_topic.items()}, dict(missed.most_common()))


def _score(marks: Sequence[Mark]) -> Score:
    return Score(sum(mark.right for mark in marks), len(marks), sum(mark.seconds for mark in marks))
