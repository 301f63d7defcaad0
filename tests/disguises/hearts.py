from tests.disguises import others, shuffle_among


def hearts(data, seat, rng):
    if data["phase"] == "passing":
        shuffle_among(others(data["hands"], seat), rng)
        for owner, cards in enumerate(data["passed"]):
            if cards and owner != seat:
                cards[:] = rng.sample(data["hands"][owner], 3)
        return

    # Who is to lead the lowest club is public, and a seat knows where the cards that it passed went.
    own_pass = [] if seat is None else data["passed"][seat]
    shuffle_among(others(data["hands"], seat), rng, pinned=["2C", "3C", *own_pass])

    players = len(data["hands"])
    cycle = (1, -1, 2, 0) if players == 4 else (1, -1, 0)
    hand = len(data["sheet"]) - (data["phase"] == "ended")
    known = [] if seat is None else [seat, (seat - cycle[hand % len(cycle)]) % players]
    shuffle_among([cards for giver, cards in enumerate(data["passed"]) if giver not in known], rng)


DISGUISES = {"G047": hearts}
