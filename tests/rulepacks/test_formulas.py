"""The `expr` form: its values, what it refuses to compile, and what faults as it runs."""

import json

import pytest

from tests.rulepacks.packs import INTEGER, INTEGERS, action, data, expr, pack, problems, put, raises, start

FIELDS = {
    "row": INTEGERS,
    "maybe": {"type": "integer", "nullable": True},
    "mixed": {"type": "array", "items": {"type": "enum", "values": [0, 1, True, "a", None]}},
    "piece": {"type": "object", "properties": {"rank": INTEGER, "file": INTEGER}},
    "half": {"type": "number"},
}
INITIAL = {"row": [3, 1, 2], "maybe": None, "mixed": [True, 0, "a"], "piece": {"rank": 7}, "half": 0.5}
CONSTANTS = {"POINTS": {"A": 11, "K": 4}, "SHIPS": [{"size": 2}, {"size": 3, "name": "sloop"}]}


def with_formula(text):
    return pack(fields=FIELDS, initial=INITIAL, constants=CONSTANTS, summary={"value": expr(text)})


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("  state.row[0] + piece.rank + piece['rank']", 17),
        ("row[half * 2]", 1),
        ("[row[i] for i in [half * 4]]", [2]),
        ("[POINTS[card[0]] for card in ['AS', 'KD']]", [11, 4]),
        ("[ship.size for ship in SHIPS]", [2, 3]),
        ("['rank' in piece, 'file' in piece, len(piece)]", [True, False, 1]),
        ("[1 in mixed, True in mixed, 0 in mixed, False in mixed]", [False, True, True, False]),
        ("[mixed[0] == 1, mixed[:2] == [1, 0], mixed[:2] == [True, 0.0]]", [False, False, True]),
        ("[[1] in [[True], [2]], [2] in [[True], [2]]]", [False, True]),
        ("maybe == 1 or maybe is not None and maybe > 1", False),
        ("all(row[i] > 2 for i in range(9))", False),
        ("[any([]), all([]), sum([])]", [False, True, 0]),
        ("[row for row in row if row > 1 if row < 3] + row", [2, 3, 1, 2]),
        ("[[a, b] for a in range(3) for b in range(a)]", [[1, 0], [2, 0], [2, 1]]),
        ("2 * 'ab' + 'c' * -1", "abab"),
        ("['é' < 'z', player_count]", [False, 2]),
    ],
)
def test_value(text, value):
    assert json.dumps(start(with_formula(text)).summary()["value"]) == json.dumps(value)


@pytest.mark.parametrize(
    ("text", "column", "saying"),
    [
        ("", 1, "empty"),
        ("n +", 4, "invalid syntax"),
        ("n = 1", 3, "did you mean '=='?"),
        ("n > 0 && n < 2", 8, "did you mean 'and'?"),
        ("'é' + rows", 7, "did you mean 'row'?"),
        ("piece.rnak", 1, "did you mean 'rank'?"),
        ("n / 2", 1, "use '//'"),
        ("2 ** 8", 1, "no '**'"),
        ("1 << 8", 1, "the operators are"),
        ("~n", 1, "the only prefixes"),
        ("9007199254740992", 1, "at most 2^53 - 1"),
        ("1e999", 1, "at most 2^53 - 1"),
        ("b'x'", 1, "a literal is"),
        ("row.count(1)", 1, "no methods"),
        ("row.__class__", 1, "only an object has fields"),
        ("state.__class__", 1, "unknown field"),
        ("__import__('os')", 1, "unknown function"),
        ("len", 1, "unknown name"),
        ("lenn(row)", 1, "did you mean 'len'?"),
        ("sorted(row, key=abs)", 1, "no keywords"),
        ("len(*row)", 5, "not allowed"),
        ("lambda: 1", 1, "not allowed"),
        ("(x := 1)", 2, "not allowed"),
        ("{1: 2}", 1, "not allowed"),
        ("f'{n}'", 1, "not allowed"),
        ("n # and more", 3, "not allowed"),
        ("'\\n'", 2, "not allowed"),
        ("[x async for x in row]", 14, "async"),
        ("[1 for row[0] in row]", 8, "takes a name"),
        ("[a for a, b in row]", 8, "only arrays can be unpacked"),
        ("[x for x in row] + [x]", 21, "unknown name 'x'"),
        ("n and True", 1, "expected a boolean, but this is a number"),
        ("True + 1", 1, "but this is a boolean"),
        ("row + 1", 7, "expected an array"),
        ("n == 'a'", 6, "never equals"),
        ("n is 1", 6, "None only"),
        ("'a' in row", 1, "never equals"),
        ("1 in 'abc'", 1, "expected a string"),
        ("row < row", 1, "expected a number or a string"),
        ("sum(x > 1 for x in row)", 4, "each element must be a number"),
        ("params.x", 1, "cannot be read here"),
    ],
)
def test_refused_at_validation(text, column, saying):
    [(path, message)] = problems(with_formula(text))
    assert path == "/summary/value/expr"
    assert message.startswith(f"column {column}: ")
    assert saying in message


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        ("row[3]", "out of range"),
        ("[row[i] for i in [3]]", "out of range"),
        ("row[half]", "expected an integer"),
        ("row[::n]", "step by 0"),
        ("range(0, 3, n)", "step by 0"),
        ("piece.file", "no such field"),
        ("POINTS['AQ'[1]]", "no such field"),
        ("maybe + 1", "found null"),
        ("maybe < 1", "have an order"),
        ("1 % n", "positive divisor"),
        ("half // 1", "needs integers"),
        ("9007199254740991 + 1", "beyond"),
        ("sum([9007199254740991, 1])", "beyond"),
        ("max(row[:0])", "empty array"),
        ("sorted(mixed)", "of one kind"),
        ("'a' in mixed[1]", "searches an array"),
        ("[a for a, b in [row]]", "array of 2 values"),
    ],
)
def test_fault(text, saying):
    with raises("INVALID_RULEPACK", saying) as caught:
        start(with_formula(text)).summary()
    assert "/summary/value/expr" in caught.value.message


def test_a_field_and_a_parameter_of_one_name_must_be_told_apart():
    def adding(text):
        return pack(actions=[action(params={"n": INTEGER}, effects=[put("/n", expr(text))])])

    assert "write state.n or params.n" in problems(adding("n"))[0][1]
    match = start(adding("state.n * 10 + params.n"))
    match.apply("go", n=4)
    match.apply("go", n=2)
    assert data(match)["n"] == 42


def test_a_definition_follows_the_state_and_the_action():
    match = start(
        pack(
            definitions={"total": expr("doubled + step"), "doubled": expr("n * 2")},
            actions=[action(params={"step": INTEGER}, effects=[put("/n", expr("total"))])],
            outcomes=[{"when": expr("doubled == 10"), "result_kind": "draw"}],
        )
    )
    match.apply("go", step=1)
    match.apply("go", step=3)
    assert (data(match)["n"], match.is_over) == (5, True)


def test_a_definition_cannot_carry_a_parameter_out_of_its_action():
    document = pack(
        definitions={"large": expr("step > 3")},
        actions=[action(params={"step": INTEGER}, when=expr("large"))],
        outcomes=[{"when": expr("large"), "result_kind": "draw"}],
    )
    assert [path for path, _ in problems(document)] == ["/definitions/large/expr"]
