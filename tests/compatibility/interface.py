"""What programs can rely on, as nested dicts. A later release may add to them, and may take nothing away."""

import inspect

import typer

import ruleatlas
from ruleatlas import cli, display, records, testing

LOWER_BOUNDS = ("minimum", "minLength", "minItems")
UPPER_BOUNDS = ("maximum", "maxLength", "maxItems")


def of_profile(game_id):
    about, profile = ruleatlas.describe(game_id), ruleatlas.get_game(game_id)
    return {
        "names": [profile["slug"], profile["uri"], profile["default_ruleset_id"]],
        "laws": dict.fromkeys(law["id"] for law in about["rules"]),
        "options": {
            each["key"]: {"default": each["default"], **_schema(each["schema"])} for each in about["options"]
        },
        "actions": {
            each["type"]: {"role": each["role"], "parameters": _fields(each["params_schema"])}
            for each in about["actions"]
        },
    }


def _fields(schemas):
    """A parameter's position counts too, since Jabber-RPC passes them in order."""
    return {
        name: {"position": position, "required": not schema.get("optional"), **_schema(schema)}
        for position, (name, schema) in enumerate(schemas.items())
    }


def _schema(schema):
    kept = {key: schema[key] for key in ("type", "default", *LOWER_BOUNDS, *UPPER_BOUNDS) if key in schema}
    if "values" in schema:
        kept["values"] = dict.fromkeys(map(repr, schema["values"]))
    if "items" in schema:
        kept["items"] = _schema(schema["items"])
    if "properties" in schema:
        kept["parameters"] = _fields(schema["properties"])
    return kept


def of_library():
    members = {
        f"{module.__name__}.{name}": getattr(module, name)
        for module in (ruleatlas, records, testing, display)
        for name in module.__all__
    }
    public = {
        f"Match.{name}": each
        for name, each in inspect.getmembers(ruleatlas.Match)
        if not name.startswith("_")
    }
    members |= public | {"Match": ruleatlas.Match.__init__}
    return {name: _signature(each) if inspect.isroutine(each) else {} for name, each in members.items()}


def _signature(function):
    parameters = inspect.signature(function).parameters.values()
    return {
        "parameters": {
            each.name: {
                "position": None if each.kind in (each.KEYWORD_ONLY, each.VAR_KEYWORD) else position,
                "required": each.default is each.empty
                and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD),
            }
            for position, each in enumerate(parameters)
        }
    }


def of_command(command=None):
    command = command or typer.main.get_command(cli.build())
    flags = {flag: {"required": each.required} for each in command.params for flag in each.opts}
    subcommands = {name: of_command(each) for name, each in getattr(command, "commands", {}).items()}
    return {"parameters": flags, "commands": subcommands}


def of_network(client):
    methods = {each["method"]: each["params_schema"] for each in client.get("/methods")["items"]}
    return {
        "routes": {
            path: dict.fromkeys(verbs) for path, verbs in client.get("/openapi.json")["paths"].items()
        },
        "methods": {
            name: dict.fromkeys(schema["$defs"][name]["properties"]) for name, schema in methods.items()
        },
    }


def breaks(promised, present, path=""):
    """Each way in which the present interface fails a program that was written against the promised one."""
    key = path.rpartition("/")[2]
    if not (isinstance(promised, dict) and isinstance(present, dict)):
        if not _keeps(key, promised, present):
            yield f"{path} was {promised!r}, and is {present!r}"
        return

    for name, part in promised.items():
        if name in present:
            yield from breaks(part, present[name], f"{path}/{name}")
        else:
            yield f"{path}/{name} is gone"
    if key == "parameters":
        yield from (
            f"{path}/{name} is new, and required"
            for name in present.keys() - promised
            if present[name]["required"]
        )


def _keeps(key, promised, present):
    if present == promised:
        return True
    if key in LOWER_BOUNDS or key == "required":
        return present <= promised
    return key in UPPER_BOUNDS and present >= promised
