"""docs/writing-a-game.md is enough: tests/fifth_game follows it, and only a setting tells pbem of that game."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import pbem.engine
from pbem.engine import Rules, drawing
from pbem.engine.contract.rules import Contract

ROOT = Path(__file__).parents[2]
PACKAGE = ROOT / "tests/fifth_game"
RELEASED_PACKAGE = ROOT / "tests/formats/released_windfall"  # never edit it
GUIDE = (ROOT / "docs/writing-a-game.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("package", [PACKAGE, RELEASED_PACKAGE], ids=["today's", "as first released"])
def test_a_separate_package_gets_the_whole_service_and_passes_the_suite_of_every_game(package):
    env = {name: value for name, value in os.environ.items() if not name.startswith(("PYTEST_", "DATABASE_"))}
    env |= {"PBEM_EXTRA_GAMES": "windfall", "PYTHONPATH": str(package)}
    files = ["tests/system/fifth_game_checks.py", *ROOT.glob("tests/games/test_every_game*.py")]
    if package == PACKAGE:
        files.append("tests/system/fifth_game_fix_checks.py")
    flags = ["-q", "-rp", "-p", "no:cacheprovider", "--no-migrations"]  # Windfall has none, and ours take seconds
    command = [sys.executable, "-m", "pytest", *flags, "-k", "windfall", *files]

    run = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True, timeout=300)

    assert run.returncode == 0, run.stdout.partition("short test summary")[0] + run.stderr
    for name in ("fifth_game_checks", "test_every_game", "test_every_game_shown"):
        assert re.search(rf"^PASSED \S+/{name}\.py::", run.stdout, re.MULTILINE)


def test_the_package_imports_only_what_is_public():
    source = "\n".join(path.read_text(encoding="utf-8") for path in PACKAGE.rglob("*.py"))
    public = {"pbem.engine": pbem.engine.__all__, "pbem.engine.drawing": drawing.__all__}

    imports = re.findall(r"^from (pbem\S*) import (.*)", source, re.MULTILINE)

    assert imports
    assert all(set(names.split(", ")) <= set(public[module]) for module, names in imports)


def test_the_guide_names_all_that_a_game_can_use():
    members = {name for name in [*dir(Rules), *Contract.__annotations__] if not name.startswith("_")}

    named = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", GUIDE))))

    assert {*members, *pbem.engine.__all__, *drawing.__all__} - named == set()
