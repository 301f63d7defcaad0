from tests.disguises import others, shuffle_among


def shedding(data, seat, rng):
    if data["phase"] == "ended":
        rng.shuffle(data["stock"])
        return

    shuffle_among([*others(data["hands"], seat), data["stock"]], rng)
    if data.get("drawn") and data["turn"] != seat:
        data["drawn"] = rng.choice(data["hands"][data["turn"]])


DISGUISES = {"G052": shedding, "V002": shedding}
