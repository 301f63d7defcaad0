from tests.disguises import shuffle_among


def blackjack(data, seat, rng):
    hidden = [] if data["stage"] == "dealer" else data["dealer"][1:]
    # Once play goes on, everybody knows that the hole card makes no blackjack.
    checked = data["stage"] == "players" and data["dealer"][0][0] in "ATJQK"
    shuffle_among([data["shoe"], [] if checked else hidden], rng)
    data["dealer"][1 : 1 + len(hidden)] = hidden


def pai_gow_poker(data, seat, rng, face_up=False):
    piles = [data["stock"]]
    if data["phase"] == "playing":
        *players, dealer = data["hands"]
        piles += [hand["cards"] for hand in players if hand["player"] != seat and not hand["low"]]
        if not face_up and not dealer["low"] and not all(hand["low"] for hand in players):
            piles.append(dealer["cards"])
    shuffle_among(piles, rng)


DISGUISES = {"G072": blackjack, "G075": pai_gow_poker}
