import re
from pathlib import Path

import games


def test_the_games_import_only_the_public_modules_of_the_engine():
    sources = [path.read_text(encoding="utf-8") for path in Path(games.__file__).parent.rglob("*.py")]

    imported = {name for source in sources for name in re.findall(r"(?m)^\s*(?:from|import) (pbem\S*)", source)}

    assert imported == {"pbem.engine", "pbem.engine.drawing"}
