"""Rulebooks and games as data, and the table signs that they allow."""

from floorcall.rulebooks.book import Rulebook, UnknownRulebook, rulebook, rulebook_ids
from floorcall.rulebooks.catalogue import (
    ABOUT_THE_CATALOGUE,
    Clause,
    cited_books,
    clause,
    clause_in,
    clauses,
    clauses_by_area,
    clauses_within,
    stated,
)
from floorcall.rulebooks.comparison import Position, compare
from floorcall.rulebooks.game import Game, Street, games
from floorcall.rulebooks.house import (
    BadHouseRules,
    adopt,
    carried_house_rules,
    find_rulebook,
    no_rulebook_files,
    read_house_rules,
    restore_house_rules,
)
from floorcall.rulebooks.menu import check_dealable, combinations, rules_for, usual_sign, usual_stakes
from floorcall.rulebooks.printed_sign import AWARD_NAMES, LIMIT_NAMES, OPENING_NAMES, printed_sign
from floorcall.rulebooks.refusals import IllegalAction, IllegalSign, Refusal
from floorcall.rulebooks.schema import nearest, setting_in_words, setting_types, value_in_words
from floorcall.rulebooks.settings import Award, EarlyWager, Limit, Opening, Repair, Rules, Setting
from floorcall.rulebooks.sign import Commission, Sign
from floorcall.rulebooks.sign_checks import MOST_CHIPS, check_boards
from floorcall.rulebooks.table_sign import TableSign
from floorcall.rulebooks.terms import Half, Terms, rules_in_force, terms_of, terms_under
from floorcall.rulebooks.word_search import LONGEST_SEARCH, search, setting_named, settings_about
from floorcall.rulebooks.words import either, how_many

__all__ = [
    "ABOUT_THE_CATALOGUE",
    "AWARD_NAMES",
    "LIMIT_NAMES",
    "LONGEST_SEARCH",
    "MOST_CHIPS",
    "OPENING_NAMES",
    "Award",
    "BadHouseRules",
    "Clause",
    "Commission",
    "EarlyWager",
    "Game",
    "Half",
    "IllegalAction",
    "IllegalSign",
    "Limit",
    "Opening",
    "Position",
    "Refusal",
    "Repair",
    "Rulebook",
    "Rules",
    "Setting",
    "Sign",
    "Street",
    "TableSign",
    "Terms",
    "UnknownRulebook",
    "adopt",
    "carried_house_rules",
    "check_boards",
    "check_dealable",
    "cited_books",
    "clause",
    "clause_in",
    "clauses",
    "clauses_by_area",
    "clauses_within",
    "combinations",
    "compare",
    "either",
    "find_rulebook",
    "games",
    "how_many",
    "nearest",
    "no_rulebook_files",
    "printed_sign",
    "read_house_rules",
    "restore_house_rules",
    "rulebook",
    "rulebook_ids",
    "rules_for",
    "rules_in_force",
    "search",
    "setting_in_words",
    "setting_named",
    "setting_types",
    "settings_about",
    "stated",
    "terms_of",
    "terms_under",
    "usual_sign",
    "usual_stakes",
    "value_in_words",
]
