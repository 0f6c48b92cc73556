import tomllib

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.packaging.laptop import PROJECT

LINES = (PROJECT / "requirements.lock").read_text().splitlines()
A_PI = {"sys_platform": "linux", "platform_machine": "aarch64"}


def pins():
    return [Requirement(line) for line in LINES if not line.startswith("#")]


def test_the_lock_holds_exact_versions_and_names_no_server():
    assert {spec.operator for pin in pins() for spec in pin.specifier} == {"=="}
    assert not [line for line in LINES if "://" in line]


def test_the_lock_allows_what_the_project_asks_for():
    """A dependency that is not locked yet installs all the same; one locked too low would not."""
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]
    groups = [project["dependencies"], *project["optional-dependencies"].values()]
    wanted = [Requirement(line) for group in groups for line in group]
    wanted = [need for need in wanted if not need.marker or need.marker.evaluate(A_PI)]
    pairs = [
        (need, pin) for need in wanted for pin in pins() if canonicalize_name(need.name) == pin.name
    ]
    assert pairs
    for need, pin in pairs:
        assert next(iter(pin.specifier)).version in need.specifier, "Run scripts/lock"
