"""A pack is untrusted: whatever it asks for, the answer is bounded."""

import tracemalloc
from functools import reduce

import pytest

import ruleatlas
from tests.rulepacks.packs import INTEGERS, action, data, expr, pack, problems, put, raises, start
from tests.support import with_data

LONG_TEXT = "x" * 400_000
LISTABLE = {"p": {"type": "integer", "minimum": 1, "maximum": 512}}


def nested(depth):
    return reduce(lambda inner, _: [inner], range(depth), 0)


def chain(length, formula):
    """Definitions `d0` to `d<length>`, each made from the one before."""
    return {"d0": expr("[n]")} | {f"d{at + 1}": expr(formula.replace("@", f"d{at}")) for at in range(length)}


def circular():
    document = pack()
    document["capabilities"] = document
    return document


OVERSIZED_PACKS = {
    "bytes": lambda: pack(description="x" * 2**20),
    "bytes of UTF-8": lambda: pack(description="é" * 2**19),
    "one string many times": lambda: pack() | {"capabilities": {"a": [LONG_TEXT] * 40_000}},
    "values": lambda: pack(capabilities={"a": [0] * 50_000}),
    "depth": lambda: pack(capabilities={"a": nested(31)}),
    "a cycle": circular,
    "nodes": lambda: pack(summary={name: expr("[" + "1," * 700 + "]") for name in "abc"}),
    "long formula": lambda: pack(to_act=expr("1" * 2001)),
    "brackets": lambda: pack(to_act=expr("(" * 33 + "0" + ")" * 33)),
    "prefixes": lambda: pack(to_act=expr("-" * 1990 + "0")),
    "a long sum": lambda: pack(to_act=expr("+".join("0" * 900))),
    "definitions, from the top": lambda: pack(definitions=chain(500, "@"), to_act=expr("d500")),
    "definitions, from the bottom": lambda: pack(definitions=chain(500, "@")),
    "many loops": lambda: pack(to_act=expr("[0 " + "for x in 'a' " * 140 + "]")),
    "a constant": lambda: pack(constants={"ALL": expr("range(9007199254740991)")}),
    "an initial value": lambda: pack(
        fields={"rows": {"type": "array", "items": INTEGERS}}, initial={"rows": expr("[[0] * 9999] * 9999")}
    ),
    "an enum in every field": lambda: pack(
        constants={"ALL": list(range(20_000))},
        fields={f"f{at}": {"type": "enum", "values": expr("ALL")} for at in range(1000)},
        initial={f"f{at}": 0 for at in range(1000)},
    ),
}

GREEDY_FORMULAS = [
    "range(1000000000000)",
    "[0] * 9007199254740991",
    "'ab' * 1000000000",
    "[[[0] * 1000] * 1000] * 1000",
    "[[[0] * 1000] * 1000] * 1000 == [[[0] * 1000] * 1000] * 1000",
    "[[0] * 1000] * 1000 in [[[0] * 1000] * 1000]",
    "[0 for a in ROW for b in ROW for c in ROW if False]",
    "any(False for a in ROW for b in ROW for c in ROW)",
    "[sum(ROW) for a in ROW]",
    "[-1 in ROW for a in ROW]",
    "[len(ROW[:]) for a in ROW]",
    "[TEXT] * 10000",
    "[TEXT == OTHER for a in ROW]",
    "[TEXT < OTHER for a in ROW]",
    "['y' in TEXT for a in ROW]",
    "TEXT in [OTHER] * 10000",
    "sorted([TEXT, OTHER] * 5000)",
    "d25",
]


@pytest.fixture
def little_memory():
    tracemalloc.start()
    yield
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 50_000_000


@pytest.mark.parametrize("name", OVERSIZED_PACKS)
def test_an_oversized_pack(name):
    with raises("RESOURCE_LIMIT"):
        ruleatlas.register_rules(OVERSIZED_PACKS[name]())


def test_a_pack_at_the_limit_of_depth():
    assert problems(pack(capabilities={"a": nested(30)})) == []


@pytest.mark.parametrize("content", ["[" * 100_000, " " * 2**20 + "{}"], ids=["deep", "long"])
def test_an_oversized_file(tmp_path, content):
    (tmp_path / "pack.json").write_text(content)
    with raises("RESOURCE_LIMIT"):
        ruleatlas.register_rules(tmp_path / "pack.json")


@pytest.mark.usefixtures("little_memory")
@pytest.mark.parametrize("formula", GREEDY_FORMULAS)
def test_a_greedy_formula(formula):
    constants = {"ROW": expr("range(1000)"), "TEXT": LONG_TEXT + "a", "OTHER": LONG_TEXT + "b"}
    match = start(pack(constants=constants, definitions=chain(25, "@ + @"), summary={"value": expr(formula)}))
    with raises("RESOURCE_LIMIT", "50,000 evaluation steps"):
        match.summary()


def test_a_formula_cannot_make_a_value_too_deep():
    match = start(pack(constants={"DEEP": nested(28)}, summary={"value": expr("[[[[[[DEEP]]]]]]")}))
    with raises("RESOURCE_LIMIT", "deep"):
        match.summary()


def test_listing_has_a_budget_of_its_own():
    match = start(pack(actions=[action(params=LISTABLE, when=expr("sum(range(10000)) > p"))]))
    match.apply("go", p=1)
    with raises("RESOURCE_LIMIT", "500,000 evaluation steps"):
        match.legal_actions()


def test_a_greedy_message_does_not_hide_the_law():
    guards = [{"when": False, "rule": "never", "message": "{range(99999)}"}]
    match = start(pack(rules={"never": "Never."}, actions=[action(guards=guards)]))
    with raises("ILLEGAL_ACTION", "Never."):
        match.apply("go")


@pytest.fixture
def hoard():
    effects = [{"op": "append", "path": "/row", "value": 0}]
    actions = [action(effects=effects), action("give", params={"row": INTEGERS}, effects=[put("/n", 1)])]
    return start(pack("1.0", {"row": INTEGERS}, {"row": []}, actions=actions))


def test_a_state_cannot_outgrow_the_limit(hoard):
    envelope_and_fields = 13
    full = ruleatlas.Match.from_state(with_data(hoard, row=[0] * (50_000 - envelope_and_fields)))
    with raises("RESOURCE_LIMIT", "50,000 values"):
        full.apply("go")
    assert len(data(full)["row"]) == 50_000 - envelope_and_fields


@pytest.mark.parametrize("row", [[0] * 50_000, nested(40)], ids=["long", "deep"])
def test_oversized_input(hoard, row):
    with raises("RESOURCE_LIMIT"):
        ruleatlas.outcome(with_data(hoard, row=row))
    with raises("RESOURCE_LIMIT"):
        ruleatlas.apply_action(hoard.state, {"type": "give", "params": {"row": row}})


def test_validation_gives_up_after_100_errors():
    found = problems(pack() | {f"key{at}": 0 for at in range(5000)})
    assert (len(found), found[-1][1]) == (101, "checking stopped after 100 problems")
