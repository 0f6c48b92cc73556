"""A table's words. Those of the shipped games are recorded in English, and read in any language."""

from companion.core.words import Stock

RULES_TO_OFFER = "term.ideas-rule"


def words(recorded: str) -> Stock:
    return Stock("term.card-words", {}, recorded)


def rule_words(recorded: str) -> Stock:
    return Stock(RULES_TO_OFFER, {}, recorded)
