def liars_dice(data, seat, rng):
    for owner, cup in enumerate(data["dice"]):
        if owner != seat:
            cup[:] = [rng.randint(1, 6) for _ in cup]


def maexchen(data, seat, rng):
    if data["dice"] and (seat is None or data["seen_by"] != seat):
        data["dice"] = [rng.randint(1, 6), rng.randint(1, 6)]


DISGUISES = {"G083": liars_dice, "G084": maexchen}
