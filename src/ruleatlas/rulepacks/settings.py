"""What is settled before a game starts: its options, its number of players and its constants."""

import keyword
from dataclasses import dataclass
from typing import Any, NamedTuple

from ruleatlas.core.errors import RuleError
from ruleatlas.core.values import Json, pointer
from ruleatlas.rulepacks.expressions.frame import Frame, Place
from ruleatlas.rulepacks.expressions.names import RESERVED, fixed_name
from ruleatlas.rulepacks.expressions.scope import Scope, Vocabulary
from ruleatlas.rulepacks.expressions.shapes import A_NUMBER, ANYTHING, Shape, object_of
from ruleatlas.rulepacks.expressions.terms import FLAWED, Term, literal
from ruleatlas.rulepacks.expressions.trees import compile_expression
from ruleatlas.rulepacks.fields import Field, Mismatch
from ruleatlas.rulepacks.nodes import Node, unknown
from ruleatlas.rulepacks.schemas import FLAWED_SCHEMA, read_schema
from ruleatlas.rulepacks.values import BOOLEAN, NULL, NUMBER, STRING, identity


class Option(NamedTuple):
    description: str
    default: Any
    field: Field
    shape: Shape


@dataclass(frozen=True)
class Settings:
    options: dict[str, Option]
    computed_constants: dict[str, Term]

    def canonical(self, variant: Json) -> Json:
        chosen = {key: self._checked(key, value) for key, value in variant.items()}
        defaults = {key: identity(self.options[key].default) for key in chosen}
        return {key: chosen[key] for key in sorted(chosen) if identity(chosen[key]) != defaults[key]}

    def _checked(self, key: str, value: Any) -> Any:
        if key not in self.options:
            raise RuleError("UNKNOWN_RULESET", unknown("option", str(key), self.options), "/variant")
        try:
            value = self.options[key].field.check(value)
        except Mismatch as mismatch:
            raise RuleError(
                "UNKNOWN_RULESET", f"{key} {mismatch.message}", pointer("/variant", key)
            ) from None
        return int(value) if type(value) is float and value.is_integer() else value

    def frame(self, variant: Json, players: int) -> Frame:
        """A frame in which every fixed name has its value."""
        options = {key: option.default for key, option in self.options.items()} | variant
        frame = Frame({"options": options, "player_count": players}, {})
        for name, term in self.computed_constants.items():
            frame.fixed[name] = term.evaluate(frame)
        return frame


def read_settings(pack: Node, scope: Scope) -> Settings:
    """Read the options and the constants, and add their names to the scope's vocabulary."""
    fixed = scope.vocabulary.fixed
    declared = pack.read("options", Node.named_members, {})
    found = {key: node.attempt(_read_option, None) for key, node in declared.items()}
    shapes = {key: option.shape if option else ANYTHING for key, option in found.items()}
    fixed["options"] = fixed_name("options", object_of(shapes))
    fixed["player_count"] = fixed_name("player_count", A_NUMBER)

    computed = {}
    for name, node in read_new_names(pack, "constants", set()).items():
        if is_formula(node):
            computed[name] = node.attempt(lambda formula: compile_expression(formula, scope), FLAWED)
            fixed[name] = fixed_name(name, computed[name].shape)
        else:
            fixed[name] = literal(node.value, Place(node.path))
    return Settings({key: option for key, option in found.items() if option}, computed)


def is_formula(node: Node) -> bool:
    return node.has("expr") and len(node.value) == 1


def read_new_names(pack: Node, key: str, taken: set[str]) -> dict[str, Node]:
    """The members of `constants` or of `definitions`, less those whose names cannot be used."""
    usable = {}
    for name, node in pack.read(key, Node.named_members, {}).items():
        if name in RESERVED or keyword.iskeyword(name):
            node.report(f"{name!r} is a reserved word")
        elif name in taken:
            node.report(f"{name!r} is already the name of a field or a constant")
        else:
            usable[name] = node
    return usable


def _read_option(node: Node) -> Option | None:
    node.expect_keys(["schema", "default", "description"])
    description = node.read("description", Node.text, "")
    if not node.has("schema") or not node.has("default"):
        return None

    written, default = node.child("schema"), node.child("default")
    if any(member.has("expr") for member in written.members().values()):
        raise written.flaw("an option's schema cannot be computed")
    schema = read_schema(written, Scope(Vocabulary(extended=False)))
    if schema is FLAWED_SCHEMA:
        return None
    if not schema.shape.only(NULL, BOOLEAN, NUMBER, STRING):
        raise written.flaw("an option is a boolean, a number, a string or an enum of them")

    field = Field(schema.written)
    try:
        return Option(description, field.check(default.value), field, schema.shape)
    except Mismatch as mismatch:
        raise default.flaw(mismatch.message) from None
