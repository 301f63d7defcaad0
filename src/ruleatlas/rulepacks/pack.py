"""The checker: a document goes in, and a compiled pack comes out, with every problem noted on the way."""

import re
from dataclasses import dataclass

from ruleatlas.core.values import Json
from ruleatlas.rulepacks.actions import Action, read_actions
from ruleatlas.rulepacks.context import Context
from ruleatlas.rulepacks.expressions.frame import Place
from ruleatlas.rulepacks.expressions.names import use_definition
from ruleatlas.rulepacks.expressions.scope import Scope, Vocabulary
from ruleatlas.rulepacks.expressions.terms import FLAWED, Term
from ruleatlas.rulepacks.expressions.trees import compile_expression, compile_typed
from ruleatlas.rulepacks.fields import Field, Mismatch
from ruleatlas.rulepacks.header import Header, read_header
from ruleatlas.rulepacks.nodes import Node, unknown
from ruleatlas.rulepacks.outcomes import Outcomes, read_outcomes
from ruleatlas.rulepacks.schemas import Schema, read_named_schemas, shapes_of
from ruleatlas.rulepacks.secrecy import public_shapes, read_hidden
from ruleatlas.rulepacks.settings import Settings, is_formula, read_new_names, read_settings
from ruleatlas.rulepacks.values import ARRAY, NULL, NUMBER, OBJECT

VERSIONS = ("1.0", "1.1")
REQUIRED = (
    *("schema_version", "game_id", "ruleset_id", "ruleset_version", "name", "family", "participants"),
    *("state", "actions", "outcomes", "provenance"),
)
OPTIONAL = ("description", "capabilities", "variants")
KEYS_1_1 = ("$schema", "uri", "rules", "options", "constants", "definitions", "to_act", "summary")
LAW_ID = re.compile(r"[a-z][a-z0-9_]*")


@dataclass(frozen=True)
class Pack:
    document: Json
    extended: bool
    header: Header
    laws: dict[str, str]
    settings: Settings
    fields: dict[str, Schema]
    hidden: dict[str, str]
    initial: dict[str, Term]
    to_act: Term | None
    actions: list[Action]
    outcomes: Outcomes
    summary: dict[str, Term] | None


def read_pack(document: Node) -> Pack:
    """The pack may be run only if no error was noted."""
    node, extended = _known_keys(document)
    header = read_header(node)

    setup = Scope(Vocabulary(extended))
    laws = node.read("rules", _read_laws, {})
    settings = read_settings(node, setup)

    state = node.read("state", lambda written: _known_state_keys(written, extended), None)
    fields = state.read("fields", lambda written: _read_fields(written, setup), None) if state else None
    if state is None or fields is None:
        raise node.flaw("the rest cannot be checked without the fields of the state")
    hidden = state.read("visible_to", lambda written: read_hidden(written, fields), {})
    initial = state.read("initial", lambda written: _read_initial(written, fields, setup), {})

    vocabulary = setup.vocabulary
    vocabulary.definitions = read_new_names(node, "definitions", {*fields, *vocabulary.fixed})
    play = Scope(vocabulary, shapes_of(fields))
    public = Scope(vocabulary, public_shapes(fields, hidden)) if hidden else play
    context = Context(
        setup, play, public, fields, hidden, laws, node.has("to_act"), header.participants.largest
    )

    to_act = node.read("to_act", lambda written: compile_typed(written, play, NUMBER, ARRAY, NULL), None)
    actions = node.read("actions", lambda written: read_actions(written, context), [])
    outcomes = node.read("outcomes", lambda written: read_outcomes(written, context), Outcomes([]))
    summary = node.read("summary", lambda written: _read_summary(written, public), None)
    _check_unused_definitions(play)

    return Pack(
        document.value,
        extended,
        header,
        laws,
        settings,
        fields,
        hidden,
        initial,
        to_act,
        actions,
        outcomes,
        summary,
    )


def _known_keys(node: Node) -> tuple[Node, bool]:
    node.of_kind(OBJECT)
    # Without a sound version, the wider one gives the fewest false complaints.
    extended = node.read("schema_version", _read_version, "1.1") == "1.1"
    optional = (*OPTIONAL, *KEYS_1_1) if extended else OPTIONAL
    node.expect_keys(REQUIRED, optional, newer=KEYS_1_1)
    return node.only([*REQUIRED, *optional]), extended


def _read_version(node: Node) -> str:
    if node.value not in VERSIONS:
        raise node.flaw('must be the string "1.0" or "1.1"')
    return node.text()


def _known_state_keys(node: Node, extended: bool) -> Node:
    optional = ["visible_to"] if extended else []
    node.expect_keys(["fields", "initial"], optional, newer=["visible_to"])
    return node.only(["fields", "initial", *optional])


def _read_laws(node: Node) -> dict[str, str]:
    return {law: text.attempt(Node.nonempty_text, "") for law, text in node.named_members(LAW_ID).items()}


def _read_fields(node: Node, scope: Scope) -> dict[str, Schema]:
    if not node.of_kind(OBJECT):
        raise node.flaw("a state has at least one field")
    return read_named_schemas(node, scope)


def _read_initial(node: Node, fields: dict[str, Schema], scope: Scope) -> dict[str, Term]:
    members = node.members()
    for name in fields:
        if name not in members:
            node.report(f"the field {name!r} has no initial value")

    initial = {}
    for name, member in members.items():
        with node.problems.noting():
            if name not in fields:
                raise member.flaw(unknown("field", name, fields))
            initial[name] = _read_initial_value(member, fields[name], scope)
    return initial


def _read_initial_value(node: Node, schema: Schema, scope: Scope) -> Term:
    may_hold_expr = OBJECT in schema.shape.kinds and "expr" in schema.shape.member_names
    if scope.vocabulary.extended and is_formula(node) and not may_hold_expr:
        return compile_typed(node, scope, *schema.shape.kinds)

    # A schema that waits for the options is held to its initial value when the game is set up.
    if schema.is_settled:
        try:
            Field(schema.written).check(node.value)
        except Mismatch as mismatch:
            raise Place(node.path + mismatch.path).flaw(mismatch.message) from None
    return Term(lambda frame: node.value, schema.shape, Place(node.path), cost=0)


def _read_summary(node: Node, scope: Scope) -> dict[str, Term]:
    return {
        name: member.attempt(lambda written: compile_expression(written, scope), FLAWED)
        for name, member in node.named_members().items()
    }


def _check_unused_definitions(scope: Scope) -> None:
    vocabulary = scope.vocabulary
    unused = {name: node for name, node in vocabulary.definitions.items() if name not in vocabulary.used}
    for name, node in unused.items():
        node.problems.warn(node.path, "this definition is never used")
        use_definition(name, Place(node.path), scope, compile_expression)
