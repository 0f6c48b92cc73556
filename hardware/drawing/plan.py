"""Every file that is drawn, and what from."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from companion.games import BOOK
from companion.settings.load import load_settings
from hardware.drawing import buzzer, harness, seats, sheets, tools
from hardware.drawing.header_map import header_map
from hardware.drawing.overlay import overlay
from hardware.drawing.page import page
from hardware.drawing.pictures import Digests, Picture
from hardware.drawing.rules_card import kings_cup_cards, rules_cards
from hardware.drawing.units import units_of

CHECKOUT = Path(__file__).resolve().parents[2]
BUILDS = ("no-solder", "standard", "full")

_SOLIDS = {
    "base": ('-Dpart="base"', "-Dpi_zero=false"),
    "base-zero": ('-Dpart="base"', "-Dpi_zero=true"),
    "shell-standard": ('-Dpart="shell"', "-Dseat_buttons=false"),
    "shell-full": ('-Dpart="shell"', "-Dseat_buttons=true"),
}
_VIEWS = {
    "outside": "--camera=0,0,38,50,0,-18,600",
    "inside": "--camera=0,10,96,56,0,-18,840",
    "underneath": "--camera=0,0,30,118,0,200,600",
}


@dataclass(slots=True)
class Plan:
    """`texts` need only Python. `pictures` are in the order in which they must be made."""

    folder: Path
    texts: dict[Path, str] = field(default_factory=dict)
    pictures: list[Picture] = field(default_factory=list)

    def stale(self) -> list[Path]:
        digests = Digests(self.folder)
        texts = [path for path, text in self.texts.items() if not _holds(path, text)]
        return texts + [each.path for each in self.pictures if not digests.is_current(each)]

    def draw(self) -> Iterator[Path]:
        """Bring the stale files up to date, naming each as it is done."""
        for path, text in self.texts.items():
            if not _holds(path, text):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(text.encode())
                yield path
        digests = Digests(self.folder)
        for picture in self.pictures:
            if not digests.is_current(picture):
                picture.make(picture)
                digests.record(picture)
                yield picture.path


def shipped(checkout: Path = CHECKOUT) -> Plan:
    plan = Plan(checkout / "hardware")
    for build in BUILDS:
        config = f"config/{build}.toml"
        origin = f"[{config}](../../../{config})"
        folder = plan.folder / "builds" / build
        _add_build(plan, checkout / config, folder, f"The {build} build", origin)
    _add_prints(plan, plan.folder / "print")
    _add_enclosure(plan, plan.folder / "enclosure")
    return plan


def own(config: Path, folder: Path) -> Plan:
    plan = Plan(folder)
    _add_build(plan, config, folder, "Your build", "your settings file")
    return plan


def _add_build(plan: Plan, config: Path, folder: Path, title: str, origin: str) -> None:
    settings = load_settings(config, BOOK.house_rules)
    units = units_of(settings)
    plan.texts[folder / "README.md"] = page(title, origin, settings, units)
    plan.texts[folder / "header.svg"] = header_map(units)
    if settings.buzzer.enabled:
        plan.texts[folder / buzzer.CIRCUIT] = buzzer.circuit(settings.buzzer)
    diagrams = {"wiring": sheets.wiring(units)}
    if settings.lights.enabled:
        diagrams[seats.LIGHTS_SHEET] = sheets.light_driver(seats.lights(settings))
    for name, sheet in diagrams.items():
        source = folder / f"{name}.yml"
        plan.texts[source] = harness.source(sheet)
        plan.pictures.append(Picture(source.with_suffix(".svg"), (source,), tools.wireviz))


def _add_prints(plan: Plan, folder: Path) -> None:
    plan.texts[folder / "overlay.html"] = overlay()
    plan.pictures.append(Picture(folder / "overlay.pdf", (folder / "overlay.html",), tools.pdf))
    plan.pictures += (*rules_cards(folder), *kings_cup_cards(folder))
    for pdf in (folder / "overlay.pdf", folder / "rules-card.pdf"):
        plan.pictures.append(Picture(pdf.with_suffix(".png"), (pdf,), tools.preview, ("-r", "180")))


def _add_enclosure(plan: Plan, folder: Path) -> None:
    model, views = folder / "enclosure.scad", folder / "views.scad"
    for name, options in _SOLIDS.items():
        plan.pictures.append(Picture(folder / f"{name}.stl", (model,), tools.solid, options))
    for name, camera in _VIEWS.items():
        shot = (f'-Dview="{name}"', camera, "--imgsize=2000,1500")
        plan.pictures.append(Picture(folder / f"{name}.png", (views, model), tools.photo, shot))


def _holds(path: Path, text: str) -> bool:
    return path.exists() and path.read_bytes() == text.encode()
