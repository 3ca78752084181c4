import textwrap

import pytest

from pbem.engine.render.wrapping import WIDTH, wrapped_lines

LIMIT = "a " * 34 + "bc"


@pytest.mark.parametrize("text", ["", " ", "Ann", " Ann ", "a  b", "a\tb", "a\nb", "a\u00a0", LIMIT, LIMIT + "d"])
def test_short_text_comes_out_as_textwrap_would_have_it(text):
    assert wrapped_lines(text, "- ", "  ") == textwrap.wrap(text, WIDTH, initial_indent="- ", subsequent_indent="  ")
