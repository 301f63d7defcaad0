"""The card and tile games without tricks."""

from tests.disguises import others, shuffle_among


def unseen_hands(data, seat):
    """In games whose hands are laid face up at the end."""
    return [] if data["phase"] == "ended" else others(data["hands"], seat)


def dominoes(data, seat, rng):
    if data["line"]:
        shuffle_among([data["boneyard"], *unseen_hands(data, seat)], rng)
    else:  # Who opens tells where the best tile is, and that none is better in any hand.
        shuffle_among(
            [hand for owner, hand in enumerate(data["hands"]) if owner not in (seat, data["turn"])], rng
        )
        rng.shuffle(data["boneyard"])


def mahjong(data, seat, rng):
    flowers = [f"{number}f" for number in range(1, 9)]
    shuffle_among([data["wall"], data["dead_wall"], *others(data["hands"], seat)], rng, pinned=flowers)
    for owner, response in enumerate(data["responses"]):
        if response and owner != seat:
            data["responses"][owner] = "pass"


def canasta(data, seat, rng):
    asker = data["hands"][data["turn"]] if data["phase"] == "asking" else None
    hands = [hand for hand in unseen_hands(data, seat) if hand is not asker]
    shuffle_among([data["stock"], *hands], rng, pinned=["3D", "3H"])


def rummy(data, seat, rng):
    shuffle_among([data["stock"], *unseen_hands(data, seat)], rng, pinned=[data["taken_up"]])


def durak(data, seat, rng):
    shuffle_among([data["stock"], *others(data["hands"], seat)], rng, pinned=[data["trump_card"]])


def president(data, seat, rng):
    shuffle_among(others(data["hands"], seat), rng, pinned=["3C"])
    order = data["last_order"]
    parties = (seat, order[-1 - order.index(seat)]) if seat in order else ()
    shuffle_among([cards for giver, cards in enumerate(data["given"]) if giver not in parties], rng)


def scopa(data, seat, rng):
    shuffle_among([data["stock"], *others(data["hands"], seat)], rng)


def cribbage(data, seat, rng):
    crib = [] if data["shows"] > len(data["hands"]) else [data["extra"], *others(data["laid_away"], seat)]
    shuffle_among([data["stock"], *crib, *others(data["hands"], seat)], rng)


def thirty_one(data, seat, rng):
    layout = [data["layout"]] if data["phase"] == "choosing" else []
    shuffle_among([data["stock"], *layout, *unseen_hands(data, seat)], rng)


DISGUISES = {
    "G035": dominoes,
    "G036": mahjong,
    "G050": canasta,
    "G051": rummy,
    "G055": durak,
    "G056": president,
    "G063": scopa,
    "G065": cribbage,
    "G066": thirty_one,
}
