"""`companion nights`: list the saved nights, write one's recap, or delete one."""

from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TypeVar

import click
from click.core import ParameterSource

from companion.base.errors import UserError
from companion.base.loop import VirtualLoop
from companion.base.text import escape
from companion.cli.options import config_option, data_dir_option
from companion.games import BOOK, CHAPTERS, PHRASE_FOLDERS
from companion.live.menu_settings import pack_choice
from companion.phrases import Wording, load_pack
from companion.recap import recap_page
from companion.recap.summary import summarize
from companion.settings.load import load_settings
from companion.storage import NightInfo, Preferences, delete_night, read_night, read_nights

_T = TypeVar("_T")


@click.group(invoke_without_command=True)
@config_option
@data_dir_option
@click.pass_context
def nights(context: click.Context, config: Path | None, data_dir: Path) -> None:
    """List the saved nights, write a recap, or delete one."""
    if context.invoked_subcommand:
        return
    wording, saved = _wording(config, data_dir), read_nights(data_dir)
    for night in saved:
        click.echo(f"{night.number:>{len(str(saved[-1].number))}}  {_described(night, wording)}")
    if not saved:
        click.echo(escape(f"There is no night saved in {data_dir}."), err=True)


@nights.command()
@click.argument("number", metavar="[N]", type=click.IntRange(1), required=False)
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Write the page here.  [default: print it]",
)
@config_option
@data_dir_option
def recap(number: int | None, output: Path | None, config: Path | None, data_dir: Path) -> None:
    """Make one web page of night N, or else of the latest."""
    config, data_dir = _wherever_given("config", config), _wherever_given("data_dir", data_dir)
    wording, stored = _wording(config, data_dir), read_night(data_dir, number)
    if stored is None:
        raise _no_such_night(number, data_dir)
    page = recap_page(stored, BOOK, CHAPTERS, wording)
    if output is None:
        click.echo(page, nl=False)
        return
    try:
        if output.exists() and any(output.samefile(own) for own in data_dir.glob("*.sqlite3*")):
            raise UserError(f"{output} is the box's own journal. Name another file.")
        output.write_text(page, encoding="utf-8")
    except OSError as error:
        raise UserError(f"Cannot write {output}: {error.strerror}.") from error
    click.echo(escape(f"Wrote night {stored.number} to {output}."), err=True)


@nights.command()
@click.argument("number", metavar="N", type=click.IntRange(1))
@click.option("--yes", is_flag=True, help="Do not ask first.")
@config_option
@data_dir_option
def delete(number: int, yes: bool, config: Path | None, data_dir: Path) -> None:
    """Delete night N for good. While the box is running, use its menu instead."""
    config, data_dir = _wherever_given("config", config), _wherever_given("data_dir", data_dir)
    wording = _wording(config, data_dir)
    night = next((night for night in read_nights(data_dir) if night.number == number), None)
    if night is None:
        raise _no_such_night(number, data_dir)
    if not yes:
        click.echo(_described(night, wording))
        click.confirm(f"Delete night {number} for good?", abort=True)
    delete_night(data_dir, number)
    click.echo(f"Deleted night {number}.")


def _wherever_given(option: str, own: _T) -> _T:
    """Or else `nights --data-dir DIR delete 3` would delete from the default folder."""
    context = click.get_current_context()
    assert context.parent
    given_here = context.get_parameter_source(option) is ParameterSource.COMMANDLINE
    return own if given_here else context.parent.params[option]


def _wording(config: Path | None, data_dir: Path) -> Wording:
    """In the pack that the box would start with."""
    load = partial(load_pack, game_folders=PHRASE_FOLDERS)
    wording = Wording(load(load_settings(config, BOOK.house_rules).voice.pack))
    with closing(Preferences(data_dir, VirtualLoop())) as preferences:
        pack_choice(preferences, wording, load)
    return wording


def _described(night: NightInfo, wording: Wording) -> str:
    seen = summarize(night, BOOK)
    who = ": ".join(wording.written(part) for part in (seen.games, seen.players) if part)
    return escape(f"{wording.written(seen.date)}  {who}")


def _no_such_night(number: int | None, data_dir: Path) -> UserError:
    advice = " companion nights lists them." if number else ""
    which = f"{number} " if number else ""
    return UserError(f"There is no night {which}saved in {data_dir}.{advice}")
