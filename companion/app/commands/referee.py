"""`companion referee`."""

import json
from functools import partial
from pathlib import Path

import click

from companion.core.account import STANDING, WARNING, account
from companion.core.history import History
from companion.core.record_file import RecordError, play_file
from companion.core.text import escape
from companion.core.words import Text, tell
from companion.games import BOOK, PHRASE_FOLDERS
from companion.phrases import DEFAULT_PACK, Wording, load_pack

_HEADINGS = ("game", STANDING)


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each record.")
@click.argument("records", nargs=-1, required=True, type=click.Path(readable=False, path_type=Path))
def referee(as_json: bool, records: tuple[Path, ...]) -> None:
    """Play game records and tell what happened."""
    wording = Wording(load_pack(DEFAULT_PACK, PHRASE_FOLDERS))
    report = _print_results if as_json else _print_account
    failed = False
    for place, path in enumerate(records):
        if len(records) > 1 and not as_json:
            click.secho(("\n" if place else "") + escape(str(path)), bold=True, underline=True)
        try:
            report(play_file(path, BOOK, partial(_print_doubt, path)), wording)
        except RecordError as error:
            failed = True
            _print_error(path, error, wording, as_json)
    raise SystemExit(1 if failed else 0)


def _print_doubt(path: Path, line: int, doubt: str) -> None:
    click.echo(escape(f"{path}, line {line}: {doubt}"), err=True)


def _print_error(path: Path, error: RecordError, wording: Wording, as_json: bool) -> None:
    message = wording.written(error.reason) if isinstance(error.reason, Text) else error.reason
    if error.read_as:
        message += " " + wording.written(tell("read-as", line=error.read_as))
    if error.advice:
        message += " " + error.advice
    if as_json:
        message = message if error.line else f"{path}: {message}"
        click.echo(json.dumps({"error": {"line": error.line, "message": message}}))
    else:
        place = f"{path}, line {error.line}" if error.line else str(path)
        click.echo(escape(f"{place}: {message}"), err=True)


def _print_results(history: History, wording: Wording) -> None:
    warnings = [
        {"line": entry.line, "message": wording.written(warning)}
        for entry in history
        for warning in entry.warnings
    ]
    click.echo(json.dumps({**history.results(), "warnings": warnings}))


def _print_account(history: History, wording: Wording) -> None:
    numbered = None
    for told in account(history):
        if told.kind in _HEADINGS:
            click.echo()
            numbered = None
        number = "" if told.line in (None, numbered) else told.line
        numbered = told.line
        text = click.style(
            escape(wording.written(told.text)),
            bold=told.kind in _HEADINGS,
            fg="yellow" if told.kind == WARNING else None,
        )
        click.echo(f"{click.style(f'{number:>6}', dim=True)}  {text}")
