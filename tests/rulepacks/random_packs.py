"""Random version 1.0 packs: most are sound, and the rest are wrong in the ways that a careless author's are."""

from tests.rulepacks.packs import op, pack, ref

SCALARS = [None, True, False, 0, 1, 2, -1, 3.0, 0.5, "a", "é", ""]
JUNK = [*SCALARS, 513, [], {}, [0], {"type": "integer"}, "/n", "set", "win", "none", "1.0"]
RESULT_KINDS = ["win", "draw", "tie", "ranking", "forfeit", "other"]
SLIP_RATE = 0.01


def random_schema(rng, depth=0):
    kind = rng.choice(
        ["integer"] * 4 + ["number", "boolean", "string", "enum"] + ["array", "object"] * (2 - depth)
    )
    schema = {"type": kind} | ({"nullable": True} if rng.random() < 0.12 else {})
    if kind in ("integer", "number") and rng.random() < 0.85:
        schema |= {"minimum": rng.choice([0, 0, 0, -2, 0.5]), "maximum": rng.choice([1, 2, 3, 11])}
    elif kind == "string":
        schema["maxLength"] = rng.randint(1, 3)
    elif kind == "enum":
        schema["values"] = rng.sample(SCALARS, rng.randint(1, 4))
    elif kind == "array":
        schema |= {"items": random_schema(rng, depth + 1), "minItems": rng.randint(0, 1), "maxItems": 4}
    elif kind == "object":
        schema["properties"] = {name: random_schema(rng, depth + 1) for name in "xy"}
        schema["required"] = rng.sample("xy", rng.randint(0, 2))
    return schema


def random_value(schema, rng):
    if schema.get("nullable") and rng.random() < 0.3:
        return None
    match schema["type"]:
        case "integer" | "number":
            return rng.choice(
                [1, 1, 1.0, schema.get("maximum", 7), max(0, round(schema.get("minimum", 0) + 0.4))]
            )
        case "boolean":
            return rng.random() < 0.5
        case "string":
            return rng.choice(["", "a", "é"])
        case "enum":
            return rng.choice(schema["values"])
        case "array":
            return [random_value(schema["items"], rng) for _ in range(rng.randint(1, 3))]
    names = [name for name in "xy" if name in schema["required"] or rng.random() < 0.7]
    return {name: random_value(schema["properties"][name], rng) for name in names}


def places(schemas, rng):
    """Each path into some named schemas, with the schema at its end."""
    for name, schema in schemas.items():
        yield [name], schema
        inside = (
            {str(rng.choice([0, 0, 1])): schema["items"]}
            if "items" in schema
            else schema.get("properties", {})
        )
        for path, part in places(inside, rng):
            yield [name, *path], part


class Author:
    def __init__(self, rng):
        self.rng = rng
        self.fields = {"n": {"type": "integer"}} | {name: random_schema(rng) for name in "abc"}
        self.params = {}

    def slips(self):
        return self.rng.random() < SLIP_RATE

    def reference(self, *types):
        readable = [
            ref(".".join([root, *path]))
            for root, schemas in (("state", self.fields), ("params", self.params))
            for path, schema in places(schemas, self.rng)
            if not types or self.slips() or (schema["type"] in types and not schema.get("nullable"))
        ]
        return self.rng.choice(readable) if readable else None

    def number(self, depth=0):
        choice = self.rng.random()
        if choice < 0.3 or depth > 2:
            return self.rng.choice(SCALARS if self.slips() else [0, 1, 1, 2, 3, -1, 2.0, 0.5, 2**52])
        if choice < 0.7:
            return self.reference("integer", "number")
        if choice < 0.78:
            return op("len", self.reference("array", "string", "object") or "ab")
        return op(
            self.rng.choice(["add", "sub", "mul", "mod"]), self.number(depth + 1), self.number(depth + 1)
        )

    def boolean(self, depth=0):
        choice = self.rng.random()
        if choice < 0.15 or depth > 2:
            return self.reference("boolean") or self.rng.random() < 0.8
        if choice < 0.55:
            name = self.rng.choice(["eq", "ne", "ne", "lt", "lte", "gt", "gte"])
            return op(name, self.number(depth + 1), self.number(depth + 1))
        if choice < 0.65:
            one = self.reference()
            return op(self.rng.choice(["eq", "ne"]), one, self.rng.choice([one, one, self.anything()]))
        if choice < 0.75 and (array := self.reference("array")):
            return op("in", self.anything(), array)
        name = self.rng.choice(["not", "and", "or", "or"])
        return op(
            name, *(self.boolean(depth + 1) for _ in range(1 if name == "not" else self.rng.randint(1, 3)))
        )

    def anything(self):
        return self.rng.choice([self.reference(), self.rng.choice(SCALARS), self.number(2)])

    def value_for(self, schema):
        if schema["type"] in ("integer", "number"):
            return self.number(1)
        fitting = random_value(schema, self.rng)
        if isinstance(fitting, list | dict) or self.rng.random() < 0.3:
            return self.reference(schema["type"]) or self.anything()
        return fitting

    def effect(self, field):
        path, schema = self.rng.choice(list(places({field: self.fields[field]}, self.rng)))
        indices = [
            f"{{{name}}}"
            for name, param in self.params.items()
            if self.slips() or (param["type"] == "integer" and param.get("minimum", -1) >= 0)
        ]
        segments = [self.rng.choice([part, *indices * 2]) if part.isdigit() else part for part in path]
        effect = {"path": "/" + "/".join(segments)}

        if (schema["type"] in ("integer", "number") or self.slips()) and self.rng.random() < 0.6:
            return effect | {"op": "inc", "by": self.rng.choice([1, 1, -1, self.number(1), self.anything()])}
        if schema["type"] == "array" and self.rng.random() < 0.5:
            return effect | {"op": "append", "value": self.value_for(schema["items"])}
        if schema["type"] == "array" and self.rng.random() < 0.7:
            return effect | {"op": "remove_at", "index": self.number(2)}
        return effect | {"op": "set", "value": self.value_for(schema)}

    def action(self, name):
        self.params = {
            param: random_schema(self.rng, self.rng.choice([1, 2, 2]))
            for param in "qp"[: self.rng.randint(0, 2)]
        }
        targets = self.rng.sample("abc", self.rng.choice([0, 1, 1, 2]))
        targets += targets[:1] if self.rng.random() < 0.1 else []
        effects = [{"op": "inc", "path": "/n", "by": 1}, *map(self.effect, targets)]
        return {"type": name, "params": self.params, "when": self.boolean(), "effects": effects}

    def outcome(self):
        self.params = {}
        winners = [
            self.rng.choice([seat, seat, self.number(2) if self.slips() else ref("state.n")])
            for seat in (1, 0)
        ]
        return {
            "when": op("and", op("gte", ref("state.n"), self.rng.randint(1, 3)), self.boolean(1)),
            "result_kind": self.rng.choice(RESULT_KINDS),
            "winners": winners[: self.rng.randint(0, 2)],
        } | ({"reason": "done"} if self.rng.random() < 0.5 else {})

    def pack(self):
        return pack(
            "1.0",
            self.fields,
            {name: random_value(self.fields[name], self.rng) for name in "abc"},
            actions=[self.action(name) for name in ["z", "a b", "é"][: self.rng.randint(1, 3)]],
            outcomes=[self.outcome() for _ in range(self.rng.randint(0, 2))],
        )


def slots(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


def damage(value, rng):
    """Remove, replace or add one thing, in place."""
    parent, key = rng.choice(list(slots(value)))
    choice = rng.random()
    if choice < 0.25:
        del parent[key]
    elif choice < 0.35 and isinstance(parent, dict):
        parent[rng.choice(["extra", "minimum", "maxLength", "nullable", "reason"])] = rng.choice(SCALARS)
    else:
        parent[key] = rng.choice(JUNK)
