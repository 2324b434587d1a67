"""Separators, headers, titles, footers and ragged rows."""

import re

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from gnb_helpers import data_path, read_table

CLEAN = "length,mass,kind\n1.5,3750,cat\n-2.25,950,dog\n0.5,4200,cat\n4.0,800,dog\n"
HEADER, BODY = CLEAN.split("\n", 1)
EXPECTED = pd.DataFrame(
    {"length": [1.5, -2.25, 0.5, 4.0], "mass": [3750, 950, 4200, 800], "kind": ["cat", "dog"] * 2}
)
NAMELESS = EXPECTED.set_axis(["column_1", "column_2", "column_3"], axis=1)
GERMAN = CLEAN.replace(",", ";").replace(".", ",")
SPACED = CLEAN.replace(",", " ")
LONG = CLEAN + BODY * 200  # Rows added to this lie far below those that the layout is judged by.

FORMS = {
    "tabs": CLEAN.replace(",", "\t"),
    "runs of tabs": CLEAN.replace(",", "\t").replace("\t950", "\t\t950"),
    "bars": CLEAN.replace(",", " | "),
    "aligned": "  " + CLEAN.replace(",", "   ").replace("\n", " \n  "),
    "decimal commas": GERMAN,
    "spaces and decimal commas": GERMAN.replace(";", " "),
    "quoted decimal commas": re.sub(r"[^;\n]+", r'"\g<0>"', GERMAN).replace(";", ","),
    "spaces round values": CLEAN.replace(",", " , "),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "empty rows": "\n,,\n" + CLEAN.replace("dog\n", "dog\n\n  \n,,\n"),
    "many empty rows at the end": CLEAN + ",,\n" * 100_000,
    "empty columns": "".join(f",{line.replace(',', ',,')},\n" for line in CLEAN.splitlines()),
    "separator after data only": HEADER + "\n" + BODY.replace("\n", ",\n"),
    "separator after header only": HEADER + ",\n" + BODY,
    "separator after one row": CLEAN.replace("950,dog", "950,dog,,"),
    "separator line": "sep=;\n" + GERMAN,
    "title": "My pets\n\n" + CLEAN,
    "padded title": "My pets,,\nWeighed,2024,\n" + CLEAN,
    "title as wide as the table": "Pets, cats and dogs, at home\n\n" + CLEAN,
    "title above spaces": "The pets that live with me\n" + SPACED,
    "group names": "Size,,\n" + CLEAN,
    "units row": HEADER + "\ncm,g,\n" + BODY,
    "NumPy header": "# " + SPACED,
    "total": CLEAN + "3.75,9700,Total\n",
    "total and source": CLEAN + "\nTotal:,9700,\nSource: my own scales\n",
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_clean_table(read, form):
    assert_frame_equal(read(FORMS[form]), EXPECTED)


@pytest.mark.parametrize("name", ["banknotes", "digits", "iris", "penguins", "people"])
def test_bundled_files_with_and_without_their_header(read, name, capsys):
    path = data_path(f"{name}.csv")
    expected = pd.read_csv(path)
    assert_frame_equal(read_table(path), expected)
    expected.columns = [f"column_{i + 1}" for i in range(expected.shape[1])]
    body = path.read_text().split("\n", 1)[1]
    assert_frame_equal(read(body), expected)
    assert_frame_equal(read(body.replace(",", ";").replace(".", ",")), expected)
    assert capsys.readouterr().out == ""


def test_title_above_a_table_with_no_header(read):
    assert_frame_equal(read("My pets\n" + BODY), NAMELESS)


def test_skipped_titles_and_totals_are_reported(read, capsys):
    read("My pets\n" + CLEAN + "Total,9700,\n")
    assert "'My pets', 'Total, 9700'" in capsys.readouterr().out


def test_first_and_last_rows_that_are_mostly_blank_are_data(read):
    assert read(",,cat\n" + BODY + ",,bird\n")["column_3"].iloc[[0, -1]].tolist() == ["cat", "bird"]


def test_a_class_called_average_is_no_total(read):
    table = read("grade,x\n" + "poor,1.5\n" * 400 + "average,2.5\n" * 3)
    assert table["grade"].value_counts().to_dict() == {"poor": 400, "average": 3}


@pytest.mark.parametrize("first", ["2019,2020,kind", "450.5,460.5,kind"])
def test_numbers_as_names_must_be_settled(read, first):
    text = first + "\n" + BODY * 5
    with pytest.raises(ValueError, match="Row 1 .* header=True .* header=False"):
        read(text)
    assert list(read(text, header=True)) == first.split(",")
    assert len(read(text, header=False)) == 21


@pytest.mark.parametrize("first", ["0,1,2", "400,500,600", "1990,2000,2020", "450,500,class"])
def test_numbers_as_names_above_numbers_only(read, first):
    with pytest.raises(ValueError, match="header=True"):
        read(first + "\n0.3,0.1,0\n0.2,0.7,1\n0.9,0.4,1\n")


def test_tables_of_text_only(read):
    body = "red,round,apple\ngreen,long,pear\nred,round,apple\n"
    assert list(read("colour,form,fruit\n" + body)) == ["colour", "form", "fruit"]
    assert read(body).shape == (3, 3)


@pytest.mark.parametrize(
    "text",
    [
        EXPECTED.to_csv(),
        '"","length","mass","kind"\n'
        + "".join(f'"{i}",{line}\n' for i, line in enumerate(BODY.splitlines())),
        '"length" "mass" "kind"\n'
        + "".join(f'"{i}" {line}\n' for i, line in enumerate(SPACED.splitlines()[1:])),
    ],
    ids=["pandas", "write.csv", "write.table"],
)
def test_row_names_get_a_column_of_their_own(read, text):
    assert_frame_equal(read(text), EXPECTED.reset_index(names="row_name"))


def test_repeated_and_blank_names(read):
    assert list(read("x,x,x_2,,y\n1,5,3,4,a\n")) == ["x", "x_3", "x_2", "column_4", "y"]


def test_quoted_line_breaks_stay_in_their_cell(read):
    table = read('x,y,"my\nnote"\n1,2,"a,\nb"\n3,4,\n5,6,"c\nTotal"\n')
    assert table["my\nnote"].fillna("").tolist() == ["a,\nb", "", "c\nTotal"]


@pytest.mark.parametrize("separator", [",", " "])
@pytest.mark.parametrize("row", ["1.5,cat", "1,5,900,cat"])
@pytest.mark.parametrize(
    "above", [CLEAN, LONG, LONG + "\n  \n", LONG + '1.5,3,"a\tb"\n'], ids="abcd"
)
def test_ragged_rows_are_named_and_can_be_skipped(read, above, row, separator):
    number = above.count("\n") + 1
    text = (above.replace("\t", "\n") + row + "\n" + BODY).replace(",", separator)
    with pytest.raises(ValueError, match=rf"Row {number} .* cells.*skip_rows=\[{number}\]"):
        read(text)
    assert_frame_equal(read(text, skip_rows=[number]).tail(4).reset_index(drop=True), EXPECTED)


def test_a_trailing_separator_far_down_is_harmless(read):
    assert_frame_equal(read(LONG + "1.5,900,cat,\n"), read(LONG + "1.5,900,cat\n"))


@pytest.mark.parametrize("header", ["length,mass\n", "length,mass,kind,age\n"])
def test_a_header_that_does_not_fit(read, header):
    with pytest.raises(ValueError, match="header in row 1"):
        read(header + BODY)


def test_an_unclosed_quote(read):
    with pytest.raises(ValueError, match="never closed"):
        read(LONG + '1.5,900,"cat\n' + BODY)


@pytest.mark.parametrize(
    "options", [{"header": 0}, {"decimal": ";"}, {"separator": "tab"}, {"skip_rows": [0]}]
)
def test_unusable_arguments_are_named(read, options):
    with pytest.raises(ValueError, match=next(iter(options))):
        read(CLEAN, **options)


def test_an_unusual_separator_can_be_given(read):
    assert_frame_equal(read(CLEAN.replace(",", ":"), separator=":"), EXPECTED)
