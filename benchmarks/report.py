"""Results as Markdown, ready for docs/performance.md."""

from collections.abc import Iterable, Sequence


def yes(held: bool) -> str:
    return "yes" if held else "**no**"


def print_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    for cells in (headings, ["---"] * len(headings), *rows):
        print(f"| {' | '.join(cells)} |")
    print(flush=True)
