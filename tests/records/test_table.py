import io

import pytest

from ruleatlas.records.reader import Unreadable
from ruleatlas.records.table import read_table


def table(text):
    return read_table(io.StringIO(text), "name", "time_ms")


@pytest.mark.parametrize(
    "text",
    [
        'name,time_ms\nAna,"9,58"\nBea,\n',
        "name;time_ms\nAna;9,58\nBea\n",
        "NAME\tTime (ms)\nAna\t9,58\nBea\t\n",
        "sep=;\nFinal, heat 2;;\n;;\n;name;time_ms;\n;Ana;9,58;\n;;\n;Bea;;\n",
        '"name", "time_ms"\n Ana , "9,58"\n\nname,time_ms\nBea,\n',
    ],
)
def test_layout_changes_nothing(text):
    assert [row.whole() for row in table(text)] == [
        {"name": "Ana", "time_ms": "9,58"},
        {"name": "Bea", "time_ms": ""},
    ]


def test_rows_know_their_lines():
    assert [row.line for row in table('Title\nname,time_ms\n\n"two\nlines",1\nBea,2\n')] == [4, 6]


def test_an_unquoted_decimal_comma_is_not_dropped():
    [row] = table("name,time_ms\nAna,9,58\n")

    with pytest.raises(Unreadable, match="'58' stands under no heading"):
        row.whole()


@pytest.mark.parametrize(
    ("text", "message", "line"),
    [
        ("name,place\nAna,1\n", "no header names the columns name, time_ms", 1),
        ("name,time_ms,Name\n", "'name' twice", 1),
        ('name,time_ms\nAna,1\n"Bea,2\nCleo,3\n', "unclosed quote", 3),
        ("name,time_ms," + ",".join(f"c{n}" for n in range(200)), "limit of 200 columns", 1),
    ],
    ids=["no header", "column twice", "unclosed quote", "too wide"],
)
def test_what_cannot_be_read_is_named(text, message, line):
    with pytest.raises(Unreadable, match=message) as caught:
        table(text)

    assert caught.value.place == line
