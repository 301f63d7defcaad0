"""Setting up card tables for scenarios. Cards are written in one string: "AS KH 2C"."""

from collections import Counter
from random import Random

from ruleatlas import Match
from tests.support import assert_impossible, listed, refused, with_data

NAMES = ["ann", "bob", "cy", "di", "ed", "flo", "gus", "hal"]


def seated(game, players, /, **variant):
    return Match(game, NAMES[:players], variant)


def whole_pack(match):
    """The game's cards, in a fixed order."""
    return sorted(match.random_action(Random(0))["params"]["cards"])


def left_over(pack, *piles):
    spare = Counter(pack)
    spare.subtract(card for pile in piles for card in pile)
    assert min(spare.values()) >= 0, f"too many of {-spare}"
    return list(spare.elements())


def deal(match, hands, each=None, then="", last="", forehand=0):
    """Stack and deal a pack: hands by seat, filled up to `each`; the cards after them; those at the bottom."""
    hands = [hand.split() for hand in hands]
    spare = left_over(whole_pack(match), *hands, then.split(), last.split())
    for hand in hands:
        while each and len(hand) < each:
            hand.append(spare.pop(0))

    in_turn = hands[forehand:] + hands[:forehand]
    top = [card for layer in zip(*in_turn, strict=True) for card in layer]
    match.apply("deal", cards=top + then.split() + spare + last.split())
    return match


def dealt(game, /, hands, each=None, then="", last="", scores=None, **variant):
    match = seated(game, len(hands), **variant)
    if scores:
        match.apply("setup", scores=scores)
    return deal(match, hands, each, then, last)


def position(game, /, hands, rest, variant=None, also="", **data):
    """A hand in progress. The field named by `rest` gets every card that is not named here or in `also`.

    With `rest=("taken", 1)` they go to that item of the field.
    """
    match = seated(game, len(hands), **(variant or {}))
    state = match.state
    hands = [hand.split() for hand in hands]
    spare = left_over(whole_pack(match), *hands, also.split())
    state["data"] |= {"phase": "playing", "hands": hands} | data
    if isinstance(rest, str):
        state["data"][rest] = spare
    else:
        state["data"][rest[0]][rest[1]] += spare
    return Match.from_state(state)


def act(match, seat, kind, /, **params):
    match.apply({"type": kind, "params": params, "actor": NAMES[seat]})


def play(match, cards):
    for card in cards.split():
        match.apply("play", card=card)
    return match


def each(match, kind, name, values):
    for value in values:
        match.apply(kind, **{name: value})
    return match


def passes(match, count):
    for _ in range(count):
        match.apply("pass")
    return match


def play_out(match):
    """Play the first listed card until the hand is over."""
    while match.summary()["phase"] == "playing":
        match.apply("play", **listed(match, "play")[0])
    return match


def playable(match):
    return {params["card"] for params in listed(match, "play")}


def cards(text):
    return set(text.split())


def suit_of(letter, ranks="AKQJT98765432"):
    return " ".join(rank + letter for rank in ranks)


def turn(match):
    [player] = match.legal_actions()["constraints"]["to_act"]
    return NAMES.index(player)


def data(match):
    return match.state["data"]


def seen(match, seat=None):
    return match.view(None if seat is None else NAMES[seat])["data"]


def score(match):
    return match.summary()["score"]


def winners(match):
    return [NAMES.index(player) for player in match.outcome()["winners"]]


def midway(game, /, hands, variant=None, rest=0, taken=None, also="", **data):
    """A trick game in progress. Seats have `taken` the cards given for them, and seat `rest` all others."""
    piles = [(taken or {}).get(seat, "").split() for seat in range(len(hands))]
    named = " ".join([also, *(taken or {}).values(), *data.get("trick", {}).get("cards", [])])
    return position(game, hands, ("taken", rest), variant, named, taken=piles, **data)


def last_hand(match):
    return match.summary()["last_hand"]


def phase(match):
    return match.summary()["phase"]


def refuses(match, law, kind, /, saying="", seat=None, **params):
    with refused(law, saying=saying):
        match.apply(kind, actor=None if seat is None else NAMES[seat], **params)


def asks(match, law, kind, /, **params):
    """Expect an action to be sent back for a missing parameter."""
    with refused(law, "MISSING_INFORMATION"):
        match.apply(kind, **params)


def impossible(match, saying, **changes):
    assert_impossible(with_data(match, **changes), saying)
