"""Play that is for study alone, and never reaches a room's ledger: simulation, drills, and asking the rulebooks."""

from floorcall.practice.comparing import LONGEST_PASTE, Verdict, read_pasted, rule_on_case, rule_on_hand
from floorcall.practice.drills import MOST_QUESTIONS, TOPICS, USUAL_COUNT, Drill, Mark, new_seed, result, topics_of
from floorcall.practice.questions import Answer, Part, Question
from floorcall.practice.situations import BadBlank, Blank, Case, Situation, blanks_in_use, situation, situations
from floorcall.practice.steps import Step

__all__ = [
    "LONGEST_PASTE",
    "MOST_QUESTIONS",
    "TOPICS",
    "USUAL_COUNT",
    "Answer",
    "BadBlank",
    "Blank",
    "Case",
    "Drill",
    "Mark",
    "Part",
    "Question",
    "Situation",
    "Step",
    "Verdict",
    "blanks_in_use",
    "new_seed",
    "read_pasted",
    "result",
    "rule_on_case",
    "rule_on_hand",
    "situation",
    "situations",
    "topics_of",
]
