"""Any table, saved in any usual way, reads back as it was."""

import csv

import pandas as pd
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

from gnb_helpers import features_and_label

QUICK = settings(derandomize=True, max_examples=60, deadline=None, database=None)
# Two decimals, because three could be thousands.
NUMBERS = st.integers(-(10**6), 10**6).map(lambda n: n / 100)
CLASSES = ["cat", "None", "sea lion", "a,b", "c;d", 'say "hi"', "two\nlines", "Löwe", "$5 <x>"]


@st.composite
def tables(draw):
    rows, width = draw(st.integers(4, 12)), draw(st.integers(1, 5))
    columns = st.lists(NUMBERS, min_size=rows, max_size=rows)
    table = pd.DataFrame({f"x{i}": draw(columns) for i in range(width)})
    labels = draw(st.lists(st.sampled_from(CLASSES), min_size=rows - 1, max_size=rows - 1))
    table.insert(draw(st.integers(0, width)), "kind", [labels[-1], *labels])
    return table


STYLES = st.fixed_dictionaries(
    {
        "sep": st.sampled_from(",;\t| "),
        "decimal": st.sampled_from(".,"),
        "lineterminator": st.sampled_from(["\n", "\r\n"]),
        "quoting": st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    }
)


@QUICK
@given(tables(), STYLES, st.sampled_from(["utf-8-sig", "utf-16", "cp1252"]), st.booleans())
def test_with_a_header(read, table, style, encoding, titled):
    text = "Animals\n\n" * titled + table.to_csv(index=False, float_format="%.2f", **style)
    assert_frame_equal(read(text.encode(encoding)), table, check_dtype=False)


@QUICK
@given(tables(), STYLES)
def test_without_a_header_no_row_is_lost(read, table, style):
    assume((style["sep"], style["decimal"]) != (" ", ","))  # "cat 1,50" is also a row of CSV.
    result = read(table.to_csv(index=False, header=False, float_format="%.2f", **style))
    assert_frame_equal(result.set_axis(table.columns, axis=1), table, check_dtype=False)


@QUICK
@given(st.permutations(range(30)), st.integers(0, 10**6))
def test_a_row_number_is_found_in_any_order(order, first):
    table = pd.DataFrame({"a": range(first, first + 30), "b": range(0, 90, 3), "y": [0, 1] * 15})
    X, _ = features_and_label(table.iloc[order], "y")
    assert list(X) == ["b"]
