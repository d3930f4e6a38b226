import re

from hypothesis import given
from hypothesis import strategies as st

from floorcall.inputs.formulas import as_typed, inert


@given(st.text("=+-@\uff1d'\" ;\t\r\na", max_size=8))
def test_no_cell_begins_a_formula_however_a_line_is_split_and_the_text_comes_back(text):
    assert not any(re.match(r'[\s"]*[=+\-@\uff1d]', cell) for cell in re.split(r"[;\t\r\n]", inert(text)))
    assert as_typed(inert(text)) == text


def test_other_text_is_left_alone():
    assert inert("O'Neil-Jones; 1+1=2") == "O'Neil-Jones; 1+1=2"
