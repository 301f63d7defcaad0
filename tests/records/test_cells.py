import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ruleatlas.records.sheets.cells import CellReader, write_cell
from ruleatlas.records.sheets.numbers import UNITS, BadCell, read_measure, write_measure

PLAYERS = ["Ana María", "Bea", "7"]
INTEGER = {"type": "integer"}
SEAT = {"type": "integer", "format": "seat"}
TEXT = {"type": "string"}
CARD = {"type": "string", "pattern": "^[2-9TJQKA][CDHS]$"}
CALL = {"type": "enum", "values": ["double_fault", "ace", 25]}
MARK = {"type": "object", "properties": {"player": SEAT, "time_ms": INTEGER}}


def listed(items):
    return {"type": "array", "items": items}


@pytest.mark.parametrize(
    ("name", "schema", "text", "value"),
    [
        ("time_ms", INTEGER, "9580", 9580),
        ("time_ms", INTEGER, "9.58", 9580),
        ("time_ms", INTEGER, "9,58", 9580),
        ("time_ms", INTEGER, "9,580", 9580),
        ("time_ms", INTEGER, "1,234,567", 1_234_567),
        ("time_ms", INTEGER, "10 s", 10_000),
        ("time_ms", INTEGER, "1:02.35", 62_350),
        ("time_ms", INTEGER, "2:00:35", 7_235_000),
        ("time_ms", INTEGER, "−.004", -4),
        ("time_ms", INTEGER, "2h 05m 33s", 7_533_000),
        ("time_ms", INTEGER, "2h05:33", 7_533_000),
        ("time_ms", INTEGER, "1'02\"35", 62_350),
        ("wind_cm_s", INTEGER, "+1,2 m/s", 120),
        ("marks_tenths", listed(INTEGER), "7.0 7½ 8 ½", [70, 75, 85]),
        ("marks_tenths", listed(INTEGER), "7.0,7.5", [70, 75]),
        ("series", listed(TEXT), "7,12 X 7,30", ["7,12", "X", "7,30"]),
        ("members", listed(TEXT), "9,10,11", ["9", "10", "11"]),
        ("members", listed(TEXT), "Jo Hart,", ["Jo Hart"]),
        ("holes", listed(INTEGER), "4 5 | 3 4", [4, 5, 3, 4]),
        ("clock_s", INTEGER, "93:20", 5600),
        ("height_cm", INTEGER, "2,45", 245),
        ("distance_mm", INTEGER, "8.95m", 8950),
        ("weight_g", INTEGER, "102,5", 102_500),
        ("weight_g", INTEGER, "100.0", 100_000),
        ("mark_tenths", INTEGER, "8.5", 85),
        ("chips", INTEGER, "3.0", 3),
        ("chips", INTEGER, "1,500", 1500),
        ("chips", INTEGER, "12 000", 12_000),
        ("ratio", {"type": "number"}, "0,25", 0.25),
        ("player", SEAT, "ana  MARÍA", 0),
        ("player", SEAT, "1", 1),
        ("player", SEAT, "7", 2),
        ("player", SEAT | {"nullable": True}, "none", None),
        ("made", {"type": "boolean"}, "FALSE", False),
        ("call", CALL, "Double fault", "double_fault"),
        ("call", CALL, "25.0", 25),
        ("card", CARD, "qs", "QS"),
        ("member", TEXT, "007", "007"),
        ("cards", listed(CARD), "QS th  2C", ["QS", "TH", "2C"]),
        ("dice", listed(INTEGER), "6,1", [6, 1]),
        ("dice", listed(INTEGER), "[]", []),
        ("score", listed(INTEGER), "6-4", [6, 4]),
        ("score", listed(INTEGER), "6 -4", [6, -4]),
        ("splits_ms", listed(INTEGER), "9,58 19,19", [9580, 19_190]),
        ("splits_ms", listed(INTEGER), "10 s 20 s", [10_000, 20_000]),
        ("order", listed(SEAT), "Bea, Ana María", [1, 0]),
        ("order", listed(SEAT), '["Bea", 0]', [1, 0]),
        ("hands", listed(listed(CARD)), "QS TH | 2C", [["QS", "TH"], ["2C"]]),
        ("mark", MARK, "player=Ana María, time_ms=9.58", {"player": 0, "time_ms": 9580}),
        ("marks", listed(MARK), "player=Bea; player=0", [{"player": 1}, {"player": 0}]),
    ],
)
def test_cells_as_people_write_them(name, schema, text, value):
    assert CellReader(PLAYERS).read(text, name, schema) == value


@pytest.mark.parametrize(
    ("name", "schema", "text", "message"),
    [
        ("time_ms", INTEGER, "9.5812", "not a whole number of ms"),
        ("time_ms", INTEGER, "9580.0", "could be in ms or in s"),
        ("time_ms", INTEGER, "1:75", "not written like"),
        ("time_ms", INTEGER, "1.02.35", "not written like"),
        ("time_ms", INTEGER, "9 kg", "not written like"),
        ("distance_cm", INTEGER, "1,250", "could be in cm or in m"),
        ("time_ms", INTEGER, "100 m", "not written like"),
        ("marks_tenths", listed(INTEGER), "7 7.5", "holds '7', which could be in tenths or"),
        ("marks_tenths", listed(INTEGER), "7,5,7,8", "could part decimals or items"),
        ("series", listed(TEXT), "70,12", "one item or two"),
        ("dice", listed(INTEGER) | {"maxItems": 2}, "1 2 3", "has 3 items"),
        ("handicap", INTEGER, "+2", "plus handicap"),
        ("chips", INTEGER, "1.000", "could be 1 or 1000"),
        ("chips", INTEGER, "2.5", "not a whole number"),
        ("player", SEAT, "Cleo", "not one of the players"),
        ("player", SEAT, "3", "a seat from 0 to 2"),
        ("made", {"type": "boolean"}, "maybe", "neither yes nor no"),
        ("call", CALL, "doble fault", "did you mean 'double_fault'"),
        ("dice", listed(INTEGER), "6,,1", "empty place"),
        ("dice", listed(INTEGER), "[6, 1", "not well formed"),
        ("mark", MARK, "playr=Bea", "unknown field"),
        ("mark", MARK, "Bea", "name=value"),
    ],
)
def test_what_is_wrong_or_ambiguous_is_refused(name, schema, text, message):
    with pytest.raises(BadCell, match=message):
        CellReader(PLAYERS).read(text, name, schema)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.integers(-(10**9), 10**9) | st.integers(0, 5000).map(lambda n: n * 500), st.sampled_from(sorted(UNITS))
)
def test_a_written_measure_reads_back(value, unit):
    assert read_measure(write_measure(value, UNITS[unit]), UNITS[unit]) == value


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text(' ,;|"[=-a', max_size=4), max_size=3))
def test_any_text_reads_back_and_is_never_a_formula(words):
    for value, schema in [(words, listed(TEXT)), ("".join(words), TEXT)]:
        text = write_cell(value, "members", schema, PLAYERS)

        assert CellReader(PLAYERS).read(text, "members", schema) == value
        assert not text.startswith(("=", "-a"))


SCHEMAS = [INTEGER, SEAT, TEXT, CALL, MARK, {"type": "number"}, {"type": "boolean"}]
PIECES = [*"0179.,:;|-+/=[]{}\"' hms½²٣", "05", "min", "kg", "Bea", "player", "time_ms", "null", "9" * 30]


@settings(derandomize=True, deadline=None, max_examples=400)
@given(
    st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map("".join),
    st.sampled_from(["time_ms", "wind_cm_s", "marks_tenths", "count"]),
)
def test_any_text_is_read_or_refused(text, name):
    for schema in [*SCHEMAS, *map(listed, SCHEMAS)]:
        with suppress(BadCell):
            json.dumps(CellReader(PLAYERS).read(text, name, schema))
