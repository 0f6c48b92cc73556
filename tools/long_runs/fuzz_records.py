"""Fuzz the record's reader, parser and rules. scripts/fuzz-records installs atheris and runs it."""

import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["companion"]):
    from tests.rigs.records_fuzz import CASES, WORDS, check


def main(scratch: Path, options: list[str]) -> None:
    record, words, corpus = scratch / "record.txt", scratch / "words", scratch / "corpus"
    corpus.mkdir()
    escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in WORDS)
    words.write_text("".join(f'"{word}"\n"\\x0a{word} "\n' for word in escaped))

    def one_input(data: bytes) -> None:
        record.write_bytes(data)
        check(record)

    usual = [f"-dict={words}", "-max_len=400", "-timeout=20", "-max_total_time=240"]
    atheris.Setup([sys.argv[0], *usual, *options, str(corpus), str(CASES)], one_input)
    atheris.Fuzz()


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
