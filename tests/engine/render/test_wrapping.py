from pbem.engine.render.wrapping import WIDTH, wrapped_lines

FULL_LINE = "a " * 34 + "bc"


def test_a_line_is_filled_to_the_last_column_and_the_rest_is_indented():
    assert len(f"- {FULL_LINE}") == WIDTH
    assert wrapped_lines(FULL_LINE, "- ", "  ") == [f"- {FULL_LINE}"]
    assert wrapped_lines(f"{FULL_LINE} d", "- ", "  ") == [f"- {FULL_LINE}", "  d"]


def test_an_address_stays_whole():
    address = "https://games.example.org/" + "long-" * 20 + "path"

    assert wrapped_lines(f"See {address}", "", "") == ["See", address]


def test_no_text_makes_no_line():
    assert wrapped_lines("", "- ", "  ") == []
