"""`companion languages`: list the languages, or what one of them lacks."""

import click

from companion.core.language import language_codes, load_language
from companion.core.text import escape, keyword


@click.command()
@click.argument("code", required=False)
def languages(code: str | None) -> None:
    """List the languages, or what one of them still lacks.

    CODE is the name of its folder, such as es. The exit status is 1 if it lacks anything.
    """
    from companion.app.doctor.translation import faults_of  # here, since it loads every driver

    if code is None:
        for each in language_codes():
            click.echo(escape(f"{each}  {load_language(each).name}"))
        return
    language = load_language(keyword(code))
    faults = faults_of(language)
    for fault in faults:
        click.echo(escape(fault))
    if faults:
        raise click.ClickException(f"{language.name} has {len(faults)} left to put right.")
    click.echo(escape(f"{language.name} is complete."))
