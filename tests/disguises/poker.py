from tests.disguises import others, shuffle_among


def poker(data, seat, rng, upcards=slice(0)):
    hands = [hand for owner, hand in enumerate(data["hands"]) if owner != seat and owner not in data["shown"]]
    public = [card for hand in hands for card in hand[upcards]] + data["shown_aces"]
    shuffle_among([data["stock"], data["burns"], *hands, *others(data["discards"], seat)], rng, public)


def stud(data, seat, rng):
    poker(data, seat, rng, upcards=slice(2, 6))


DISGUISES = {"G068": poker, "G069": poker, "G070": stud, "G071": poker}
