"""What a name in a formula stands for."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ruleatlas.rulepacks.expressions.frame import Frame, Place
from ruleatlas.rulepacks.expressions.scope import Scope
from ruleatlas.rulepacks.expressions.shapes import A_NUMBER, Shape, object_of
from ruleatlas.rulepacks.expressions.terms import FLAWED, Term, composed, literal
from ruleatlas.rulepacks.nodes import Node, unknown

Compile = Callable[[Node, Scope], Term]

JSON_WORDS = {"true": True, "false": False, "null": None}
RESERVED = frozenset({"state", "params", "options", "player_count", "actor", *JSON_WORDS})


def resolve(name: str, place: Place, scope: Scope, compile_definition: Compile) -> Term | None:
    """The one meaning of a name, or None if it has none here."""
    fields, params = scope.fields or {}, scope.params or {}
    is_shared = name in RESERVED or name in scope.vocabulary.fixed or name in scope.vocabulary.definitions
    if (name in fields) + (name in params) + is_shared > 1 and name not in ("state", "params"):
        spellings = [
            f"{root}.{name}" for root, names in (("state", fields), ("params", params)) if name in names
        ]
        raise place.flaw(f"{name!r} has two meanings here; rename one, or write {' or '.join(spellings)}")

    if name in scope.vocabulary.fixed:
        return replace(scope.vocabulary.fixed[name], place=place)
    if name in RESERVED:
        return _reserved(name, place, scope)
    if name in fields:
        return Term(lambda frame: frame.data[name], fields[name], place, field=name)
    if name in params:
        return Term(lambda frame: frame.params[name], params[name], place, reads_params=True)
    if name in scope.vocabulary.definitions and scope.fields is not None:
        return use_definition(name, place, scope, compile_definition)
    return None


def explain_unknown(name: str, scope: Scope, variables: list[str]) -> str:
    vocabulary = scope.vocabulary
    if vocabulary.fixed["options"].shape.member(name):
        return f"unknown name {name!r}; did you mean 'options.{name}'?"

    definitions = () if scope.fields is None else vocabulary.definitions
    known = [
        *variables,
        *(scope.params or ()),
        "actor",
        *(scope.fields or ()),
        *definitions,
        *vocabulary.fixed,
    ]
    message = unknown("name", name, known)
    if scope.fields is None and not message.endswith("?"):
        return f"{message}; only options, player_count and earlier constants are known before the game starts"
    return message


def fixed_name(name: str, shape: Shape) -> Term:
    return Term(lambda frame: frame.fixed[name], shape, Place(""))


def _reserved(name: str, place: Place, scope: Scope) -> Term:
    if name in JSON_WORDS:
        return literal(JSON_WORDS[name], place)
    if name == "state" and scope.fields is not None:
        return Term(lambda frame: frame.data, object_of(scope.fields), place)
    if name == "params" and scope.params is not None:
        return Term(lambda frame: frame.params, object_of(scope.params), place, reads_params=True)
    if name == "actor" and scope.has_actor:
        return Term(lambda frame: frame.actor, A_NUMBER, place, reads_actor=True)
    raise place.flaw("only a move has an actor" if name == "actor" else f"{name!r} cannot be read here")


def use_definition(name: str, place: Place, scope: Scope, compile_definition: Compile) -> Term:
    """A definition is computed when it is first needed, and remembered while the state stays the same."""
    body = scope.state_definitions.get(name) or scope.action_definitions.get(name)
    if body is None:
        body = _unfold(name, place, scope, compile_definition)
    if body is FLAWED:
        return FLAWED

    evaluate = body.evaluate

    def run(frame: Frame) -> Any:
        known = frame.known
        if name not in known:
            known[name] = evaluate(frame)
        return known[name]

    return replace(composed(run, body.shape, place, body), cost=1)


def _unfold(name: str, place: Place, scope: Scope, compile_definition: Compile) -> Term:
    vocabulary = scope.vocabulary
    if name in vocabulary.unfolding:
        circle = [*vocabulary.unfolding[vocabulary.unfolding.index(name) :], name]
        raise place.flaw(f"a definition cannot use itself: {' -> '.join(circle)}")

    vocabulary.used.add(name)
    vocabulary.unfolding.append(name)
    body = vocabulary.definitions[name].attempt(lambda node: compile_definition(node, scope), FLAWED)
    vocabulary.unfolding.pop()

    belongs_to_action = body.reads_params or body.reads_actor
    (scope.action_definitions if belongs_to_action else scope.state_definitions)[name] = body
    return body
