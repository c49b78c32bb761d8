import sys
import tomllib
from importlib.metadata import version
from pathlib import Path

from packaging.requirements import Requirement
from packaging.version import Version


def test_every_dependency_has_a_lower_bound_and_make_oldest_runs_on_exactly_those():
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
    extras = (line for lines in project["optional-dependencies"].values() for line in lines)
    for needed in map(Requirement, [*project["dependencies"], *extras]):
        bounds = [Version(each.version) for each in needed.specifier if each.operator in (">=", "==")]
        assert len(bounds) == 1, f"give {needed.name} a lower bound"
        installed = Version(version(needed.name))
        if Path(sys.prefix).name == ".venv-oldest":
            assert installed == bounds[0], f"{needed.name} {bounds[0]} cannot be installed: raise its bound"
        assert installed >= bounds[0]
