"""Hypothesis against the checker and the evaluator. Python's own evaluator is the oracle for formulas."""

import json
from functools import cache

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import ruleatlas
from ruleatlas import RuleError
from tests.conformance.contracts import assert_fits
from tests.conformance.suite import attempt
from tests.rulepacks.packs import EXAMPLES, INTEGERS, example, expr, pack, start
from tests.rulepacks.random_packs import slots

seeded = settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))

VALUES = {
    "n": 2,
    "row": [3, 0, -1, 3],
    "grid": [[1, 2], [], [0, 5]],
    "word": "QS",
    "maybe": None,
    "half": 0.5,
}
FIELDS = {
    "row": INTEGERS,
    "grid": {"type": "array", "items": INTEGERS},
    "word": {"type": "string"},
    "maybe": {"type": "enum", "values": [None, 1, True, "a", [1], {"a": 1}]},
    "half": {"type": "number"},
}

# In a pattern, N, B, L and S stand for a number, a boolean, a list of numbers and a string.
GRAMMAR = {
    "N": (
        ["0", "1", "-2", "7", "n"],
        "N + N;N - N;N * N;N // (abs(N) + 1);N % 3;-N;len(L);len(S);sum(L);L[N];min(L);max(N, N);N if B else N",
    ),
    "B": (
        ["True", "False", "maybe is None"],
        "N < N;N <= N != N;N == N;L == L;S >= S;N in L;S not in S;not B;B and B;B or B;any(n > N for n in L);"
        "all([B for n in L])",
    ),
    "L": (
        ["row", "grid[0]", "[1]"],
        "[N, N];L + L;L * (N % 3);L[N:];L[:N:-1];sorted(L);list_range(N % 5);[N for n in L if B];"
        "[N for row in grid for n in row];[N for n, _ in [[N, 0]]]",
    ),
    "S": (["word", "'a'", "''"], "S + S;S[N];S[N:N];max(S, S)"),
}
ANY_ATOM = [*VALUES, "1", "True", "None", "'a'", "[]", "state", "options", "x", "9007199254740991"]
ANY_PATTERN = (
    "A + A;A * A;A - A;A % A;-A;not A;A or A;A == A;A < A;A in A;A[A];A[A:A];A.a;A.row;[A, A];A if A else A;len(A);"
    "sum(A);max(A);min(A, A);abs(A);any(A);sorted(A);range(A);[A for x in A];all(A for x, n in A if A)"
)
GRAMMAR["A"] = (ANY_ATOM, ANY_PATTERN)


@cache
def formulas(kind, depth):
    atoms, patterns = GRAMMAR[kind]
    if not depth:
        return st.sampled_from(atoms)

    def filled(pattern):
        parts = [
            formulas(each, depth - 1).map("({})".format) if each in GRAMMAR else st.just(each)
            for each in pattern
        ]
        return st.tuples(*parts).map("".join)

    return st.sampled_from(atoms) | st.one_of(*map(filled, patterns.split(";")))


def evaluated(text):
    """A formula's value, or the refusal of it. A bug is neither, and raises."""
    document = pack(fields=FIELDS, initial=VALUES, summary={"value": expr(text)})
    try:
        return attempt(lambda: start(document).summary()["value"])
    finally:
        ruleatlas.unregister_rules(document["game_id"])


@settings(seeded, max_examples=250)
@given(st.one_of(*(formulas(kind, 3) for kind in "NBLS")))
def test_a_sound_formula_has_the_value_that_python_gives_it(text):
    ours = evaluated(text.replace("list_range", "range"))
    try:
        expected = eval(text, {"list_range": lambda stop: list(range(stop)), **VALUES})
    except (IndexError, ValueError):
        assert isinstance(ours, RuleError)
    else:
        assert not isinstance(ours, RuleError), ours
        assert json.dumps(ours) == json.dumps(expected)


@settings(seeded, max_examples=300)
@given(formulas("A", 2) | st.text("nx01.,:()[]'+-*<= é{\\", max_size=12) | st.text(max_size=8))
def test_any_formula_gives_json_or_a_refusal(text):
    value = evaluated(text)
    if isinstance(value, RuleError):
        assert value.code in ("INVALID_RULEPACK", "RESOURCE_LIMIT")
    else:
        assert json.loads(json.dumps(value, allow_nan=False)) == value


WORDS = st.sampled_from(
    ["type", "expr", "op", "args", "ref", "when", "items", "values", "turn", "/turn", "array", "1.0"]
)
JUNK = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 600) | st.floats() | WORDS | formulas("A", 1).map(expr),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=4,
)


@st.composite
def damaged_examples(draw):
    document = example(draw(st.sampled_from(EXAMPLES)))
    rng = draw(st.randoms(use_true_random=True))
    parent, key = rng.choice(list(slots(document)))
    donor, part = rng.choice(list(slots(example(rng.choice(EXAMPLES)))))

    if rng.random() < 0.2:
        del parent[key]
    elif rng.random() < 0.3 and isinstance(parent, dict) and isinstance(part, str):
        parent[part] = donor[part]
    else:
        parent[key] = donor[part] if rng.random() < 0.5 else draw(JUNK)
    return document, rng


def points_into(document, path):
    for key in path.split("/")[1:]:
        key = key.replace("~1", "/").replace("~0", "~")
        document = document[int(key) if isinstance(document, list) else key]
    return True


def play_a_little(document, rng):
    match = start(document, "abcdef"[: int(document["participants"]["min"])])
    ruleatlas.describe(match.uri)
    for _ in range(6):
        for look in (match.legal_actions, match.summary, match.view, match.outcome):
            attempt(look)
        if move := match.random_action(rng):
            match.apply(move)
            assert ruleatlas.validate_state(match.state)["valid"]


@settings(seeded, max_examples=300)
@given(damaged_examples())
def test_a_damaged_pack_is_refused_or_plays(case):
    document, rng = case
    verdict = ruleatlas.validate_rules(document)
    for issue in verdict["issues"]:
        assert issue["code"] in ("INVALID_RULEPACK", "RESOURCE_LIMIT"), issue
        assert points_into(document, issue["path"])

    if verdict["valid"]:
        assert_fits(document, "rulepack")
        try:
            attempt(play_a_little, document, rng)
        finally:
            ruleatlas.unregister_rules(document["game_id"])
