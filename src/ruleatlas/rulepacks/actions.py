"""Reading a pack's actions."""

from dataclasses import dataclass

from ruleatlas.core.errors import quoted
from ruleatlas.rulepacks.chance import Draw, read_draws
from ruleatlas.rulepacks.context import Context
from ruleatlas.rulepacks.effects import Effects, read_effects
from ruleatlas.rulepacks.guards import Guard, read_guards
from ruleatlas.rulepacks.limits import MAX_ACTIONS
from ruleatlas.rulepacks.nodes import Node
from ruleatlas.rulepacks.schemas import Schema, read_named_schemas, shapes_of

ROLES = ("move", "event", "chance")
KEYS_1_0 = ("type", "params", "when", "effects")
KEYS_1_1 = ("description", "role", "guards", "draw", "secret", "anytime", "rare")


@dataclass(frozen=True)
class Action:
    type: str
    path: str
    role: str
    description: str
    params: dict[str, Schema]
    guards: list[Guard]
    draws: list[Draw]
    effects: Effects
    secret: frozenset[str]
    anytime: bool
    rare: bool


def read_actions(node: Node, context: Context) -> list[Action]:
    types: set[str] = set()

    def read_type(name: Node) -> str:
        if name.nonempty_text() in types:
            raise name.flaw(f"an earlier action is also called {quoted(name.text())}")
        types.add(name.text())
        return name.text()

    def read_action(action: Node) -> Action:
        if context.extended:
            action.expect_keys(["type", "effects"], ["params", "when", *KEYS_1_1])
        else:
            action.expect_keys(KEYS_1_0, newer=KEYS_1_1)
            action = action.only(KEYS_1_0)
        return _read_action(action, action.read("type", read_type, ""), context)

    return node.each(read_action, 1, MAX_ACTIONS)


def _read_action(node: Node, name: str, context: Context) -> Action:
    role = _read_role(node, context)
    params = node.read("params", lambda named: read_named_schemas(named, context.setup), {})
    scope = context.play.for_action(shapes_of(params), has_actor=role == "move")

    guards = read_guards(node, context, scope)
    draws = node.read("draw", lambda draw: read_draws(draw, context, params), [])
    effects = node.read(
        "effects", lambda each: read_effects(each, scope, context.fields, params), Effects([])
    )

    # Secret by default: the parameters of an action that writes to a hidden field may well be what it hides.
    secret = [] if effects.fields.isdisjoint(context.hidden) else list(params)
    secret = node.read(
        "secret", lambda names: names.each(lambda each: each.one_of("parameter", params)), secret
    )

    return Action(
        type=name,
        path=node.path,
        role=role,
        description=node.read("description", Node.text, ""),
        params=params,
        guards=guards,
        draws=draws,
        effects=effects,
        secret=frozenset(secret),
        anytime=node.read("anytime", Node.flag, False),
        rare=node.read("rare", Node.flag, False),
    )


def _read_role(node: Node, context: Context) -> str:
    usual = "chance" if node.has("draw") else "move" if context.has_turns else "event"
    role = node.read("role", lambda written: written.one_of("role", ROLES), usual)

    if role == "move" and not context.has_turns:
        node.child("role").report("a pack with moves says whose turn it is, with 'to_act'")
    if role == "chance" and not node.has("draw"):
        node.report("'draw' is missing: a chance action says how its parameters are drawn")
    if role != "chance" and node.has("draw"):
        node.child("draw").report("only a chance action has a draw")
    if role != "move" and node.has("anytime"):
        node.child("anytime").report("only a move waits for a turn, so only a move can be 'anytime'")
    return role
