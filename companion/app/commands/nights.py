"""`companion nights`: list the saved nights, write one's recap, or delete one."""

from contextlib import closing
from pathlib import Path

import click

from companion.app.commands.options import config_option, data_dir_option
from companion.app.menu_choices import MenuChoices
from companion.audio.voices import forget_clips
from companion.core.language import ENGLISH
from companion.core.loop import VirtualLoop
from companion.core.text import escape
from companion.games import BOOK, CHAPTERS
from companion.live.editor import forget_the_latest_night
from companion.phrases import Wording
from companion.recap import recap_page
from companion.recap.summary import SUMMARY_LINES, spoken_parts, summarize
from companion.settings.load import default_cache_dir, load_settings
from companion.storage import (
    NightInfo,
    Preferences,
    delete_night,
    mend_journal,
    no_such_night,
    read_night,
    read_nights,
    write_output,
)


@click.group(invoke_without_command=True)
@config_option
@data_dir_option
@click.pass_context
def nights(context: click.Context, config: Path | None, data_dir: Path) -> None:
    """List the saved nights, write a recap, or delete one."""
    if context.invoked_subcommand:
        # Or else `nights --data-dir DIR delete 3` would delete from the default folder.
        context.default_map = {context.invoked_subcommand: context.params}
        return
    wording, saved = _wording(config, data_dir), read_nights(data_dir, SUMMARY_LINES)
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
    wording, stored = _wording(config, data_dir), read_night(data_dir, number)
    if stored is None:
        raise no_such_night(data_dir, number)
    page = recap_page(stored, BOOK, CHAPTERS, wording)
    if output is None:
        click.echo(page, nl=False)
        return
    write_output(output, page, data_dir)
    click.echo(escape(f"Wrote night {stored.number} to {output}."), err=True)


@nights.command()
@click.argument("number", metavar="N", type=click.IntRange(1))
@click.option("--yes", is_flag=True, help="Do not ask first.")
@config_option
@data_dir_option
def delete(number: int, yes: bool, config: Path | None, data_dir: Path) -> None:
    """Delete night N for good. While the box is running, use its menu instead."""
    wording = _wording(config, data_dir)
    night = read_night(data_dir, number)
    if night is None:
        raise no_such_night(data_dir, number)
    if not yes:
        click.echo(_described(night.outline, wording))
        click.confirm(f"Delete night {number} for good?", abort=True)
    latest = read_night(data_dir)
    delete_night(data_dir, number)
    if latest and latest.number == number:
        with closing(Preferences(data_dir, VirtualLoop())) as preferences:
            forget_the_latest_night(preferences)
    forget_clips(spoken_parts(night.outline, BOOK, wording), default_cache_dir())
    click.echo(f"Deleted night {number}.")


@nights.command()
@data_dir_option
def mend(data_dir: Path) -> None:
    """Check every night, and recover what can be read of a damaged journal."""
    done = mend_journal(data_dir)
    click.echo(escape(done or "The journal is not damaged."))


def _wording(config: Path | None, data_dir: Path) -> Wording:
    """In the pack and the language that the box would start with."""
    return MenuChoices(load_settings(config, BOOK.house_rules), data_dir).wording


def _described(night: NightInfo, wording: Wording) -> str:
    seen, wording = summarize(night, BOOK), wording.in_language(ENGLISH)
    who = ": ".join(wording.written(part) for part in (seen.games, seen.players) if part)
    return escape(f"{wording.written(seen.date)}  {who}")
