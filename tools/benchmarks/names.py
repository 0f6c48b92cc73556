"""Count the presses that name six players, over random draws of common names.

From the checkout: .venv/bin/python -m tools.benchmarks.names
"""

import random
from statistics import mean, quantiles

from companion.core.language import language_codes, load_language
from tests.rigs.names import presses_for_a_table

_DRAWS, _GOAL, _COMMON = 500, 40, 100


def main() -> None:
    print(f"language  drawn from  typist     mean  95th centile  within {_GOAL}")
    for code in language_codes():
        language = load_language(code)
        every = len(language.first_names)
        for size, watching in ((_COMMON, True), (every, True), (_COMMON, False)):
            chance = random.Random(6)
            tables = (chance.sample(language.first_names[:size], 6) for _ in range(_DRAWS))
            counts = [len(presses_for_a_table(t, language, watching=watching)) for t in tables]
            print(
                f"{code:8}  {size:10}  {'watching' if watching else 'blind':8}  {mean(counts):5.1f}"
                f"  {quantiles(counts, n=20)[-1]:12.0f}  {mean(n <= _GOAL for n in counts):9.0%}"
            )


if __name__ == "__main__":
    main()
