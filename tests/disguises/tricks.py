"""The trick games other than Hearts."""

from tests.disguises import others, shuffle_among


def hands_but(data, *seats):
    return [hand for owner, hand in enumerate(data["hands"]) if owner not in seats]


def skat(data, seat, rng):
    contract, declarer = data["contract"], data["declarer"]
    ouvert = contract and contract["announced"] == "ouvert"
    piles = hands_but(data, seat, declarer if ouvert else None)
    if data["phase"] != "dealing" and not (contract and data["phase"] == "ended"):
        laid_away = data["phase"] == "declaring" or (contract and not contract["hand"])
        piles += [] if laid_away and seat == declarer else [data["skat"]]
        data["matadors"] = rng.randint(1, 4)
    shuffle_among(piles, rng)


def schafkopf(data, seat, rng):
    if data["phase"] == "playing":
        data["runners"] = rng.randint(3, 8)
    if data["partner"] is None:
        shuffle_among(hands_but(data, seat), rng)
        return

    ace, hands, partner = "A" + data["contract"]["ace"], data["hands"], data["partner"]
    shuffle_among(hands_but(data, seat), rng, pinned=[ace])
    suspects = [
        each for each in range(4) if each not in (seat, data["declarer"], *data["doublers"]) and hands[each]
    ]
    if partner in suspects and ace in hands[partner]:
        other = data["partner"] = rng.choice(suspects)
        place = hands[partner].index(ace)
        hands[partner][place], hands[other][0] = hands[other][0], ace


def doppelkopf(data, seat, rng):
    announcers = [each["player"] for each in data["announcements"]]
    shuffle_among(hands_but(data, seat), rng, pinned=["QC"])
    shuffle_among(hands_but(data, seat, *announcers), rng)


def tarock(data, seat, rng):
    if data["phase"] == "dealing" or (data["phase"] == "ended" and data["game"]):
        return
    talon_shown = data["game"] == "dreier" and data["phase"] != "bidding"
    shuffle_among(hands_but(data, seat) + ([] if talon_shown else [data["talon"]]), rng)
    data["honours"] = [rng.choice([[], ["trull"], ["kings"]]) for _ in range(3)]
    if seat != data["declarer"]:
        piles = [data["discards"], *hands_but(data, seat)]
        shuffle_among(
            piles, rng, [card for pile in piles for card in pile if card[0] == "K" or card[-1] == "T"]
        )


def bridge(data, seat, rng):
    led = data["trick"]["cards"] or any(data["taken"])
    dummy = (data["contract"]["declarer"] + 2) % 4 if led else None
    shuffle_among(hands_but(data, seat, dummy, data["claim"] and data["claim"]["player"]), rng)


def spades(data, seat, rng):
    shuffle_among(hands_but(data, None if seat in data["unseen"] else seat), rng)


def euchre(data, seat, rng):
    blind = data["phase"] == "joker" and seat == data["dealer"]
    shuffle_among([data["kitty"], *hands_but(data, None if blind else seat)], rng, pinned=[data["upcard"]])


def sixty_six(data, seat, rng):
    shown = [rank + suit for suits in data["marriages"] for suit in suits for rank in "KQ"]
    shuffle_among([data["stock"], *hands_but(data, seat)], rng, pinned=shown + data["stock"][-1:])


def briscola(data, seat, rng):
    partner = (seat + 2) % 4 if seat is not None and len(data["hands"]) == 4 and not data["stock"] else None
    shuffle_among([data["stock"], *hands_but(data, seat, partner)], rng, pinned=data["stock"][-1:])


def declaring(data, seat, rng):
    declared = [card for each in data["declarations"] for card in each["cards"]]
    piles = [data.get("stock", []), *others(data["hands"], seat)]
    shuffle_among(piles, rng, pinned=[data.get("upcard"), *declared])


DISGUISES = {
    "G043": skat,
    "G044": doppelkopf,
    "G045": schafkopf,
    "G046": bridge,
    "G048": spades,
    "G049": euchre,
    "G057": sixty_six,
    "G060": tarock,
    "G061": declaring,
    "G062": briscola,
    "G064": declaring,
}
