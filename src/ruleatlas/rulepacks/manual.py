"""What `describe` says of a pack."""

from ruleatlas.core.laws import CommonLaw
from ruleatlas.core.values import Json
from ruleatlas.rulepacks.actions import Action
from ruleatlas.rulepacks.machine import Machine
from ruleatlas.rulepacks.pack import Pack
from ruleatlas.rulepacks.schemas import json_schema
from ruleatlas.rulepacks.secrecy import view_schema
from ruleatlas.rulepacks.values import compact, copied


def manual(machine: Machine) -> Json:
    pack = machine.pack
    return {
        "rules": [{"id": law, "text": text} for law, text in _laws(pack).items()],
        "actions": [_action_entry(action, machine) for action in pack.actions],
        "hidden_information": bool(pack.hidden),
        "data_schema": copied(json_schema(machine.root.schema)),
        "view_schema": copied(view_schema(machine.root, pack.hidden)),
    }


def _laws(pack: Pack) -> dict[str, str]:
    """Every law that a refusal or an outcome can cite. An outcome that names none stands for itself."""
    laws = dict(pack.laws)
    for outcome, written in zip(pack.outcomes.all, pack.document["outcomes"], strict=True):
        laws.setdefault(outcome.law, f"The game ends ({outcome.kind}) when {compact(written['when'])}.")
    for law in CommonLaw if pack.to_act else [CommonLaw.GAME_OVER]:
        laws.setdefault(law.id, law.value)
    return laws


def _action_entry(action: Action, machine: Machine) -> Json:
    schemas = copied(machine.params[action.type].schema["properties"])
    for name in action.secret:
        schemas[name]["secret"] = True

    entry = {"type": action.type, "role": action.role, "description": action.description}
    traits = {trait: True for trait in ("anytime", "rare") if getattr(action, trait)}
    return entry | {"params_schema": schemas} | traits
