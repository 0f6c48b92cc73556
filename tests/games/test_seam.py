"""import-linter holds the imports. This holds the words."""

import re
from pathlib import Path

import companion

PACKAGE = Path(companion.__file__).parent


def test_shared_code_names_no_game_but_where_games_are_listed():
    games = [folder for folder in (PACKAGE / "games").iterdir() if folder.is_dir()]
    games += [
        phrases
        for game in tuple(games)
        for phrases in PACKAGE.glob(f"languages/*/*/{game.name.replace('_', '-')}")
    ]
    naming = [
        str(path.relative_to(PACKAGE))
        for path in PACKAGE.rglob("*")
        if path.suffix in (".py", ".toml", ".html", ".js", ".css")
        and not any(path.is_relative_to(game) for game in games)
        and re.search(r"ocho.rojo|asshole|bitch|president", path.read_text("utf-8"), re.IGNORECASE)
    ]
    assert naming == ["games/__init__.py"]
