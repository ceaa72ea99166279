import io

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from core.tables import Field, read_table, write_csv, write_xlsx
from core.tables.cells import tidy

FORMULAS = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1"]


def test_csv_cells_cannot_run_as_formulas():
    lines = write_csv(["text", "number"], [[text, -1] for text in FORMULAS]).decode().splitlines()[1:]
    assert lines == [f"'{text},-1" for text in FORMULAS]


def test_xlsx_text_is_stored_as_text():
    texts = [*FORMULAS, "007", "#N/A"]
    sheet = load_workbook(io.BytesIO(write_xlsx(["text"], [[text] for text in texts]))).active
    assert [(cell.value, cell.data_type) for cell in sheet["A"][1:]] == [(text, "s") for text in texts]


@pytest.mark.parametrize("write", [write_csv, write_xlsx])
@settings(max_examples=60)
@given(st.lists(st.text("ab'=-+@\",;\t\n é_x0D", max_size=8).map(tidy), min_size=1, max_size=4))
@example(["'=1", "''-", "_x000D_", "_x005F_", "007"])
def test_what_is_written_reads_back(write, texts):
    rows = [[str(number), text] for number, text in enumerate(texts)]
    assert (
        read_table(write(["id", "text"], rows), [Field("id"), Field("text")], encoding="utf-8").rows == rows
    )
