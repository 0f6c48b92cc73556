"""The words of a decree. A stock one is recorded in English, and read in any language."""

from companion.core.words import Stock

STOCK_DECREES = "term.stock-decrees"


def decree_words(recorded: str) -> Stock:
    return Stock(STOCK_DECREES, {}, recorded)
