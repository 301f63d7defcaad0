from string import ascii_uppercase


def rock_paper_scissors(data, seat, rng):
    for owner, hand in enumerate(data["hands"]):
        if hand and owner != seat:
            data["hands"][owner] = rng.choice(["rock", "paper", "scissors"])


def mafia(data, seat, rng):
    if not data["roles"]:
        return
    roles, dead = data["roles"], [death["player"] for death in data["deaths"]]
    own = None if seat is None else roles[seat]
    known = {seat, *dead, *(data["investigated"] if own == "detective" else [])}
    unknown = [other for other, role in enumerate(roles) if other not in known and not role == own == "mafia"]
    for other, role in zip(
        unknown, rng.sample([roles[other] for other in unknown], len(unknown)), strict=True
    ):
        roles[other] = role

    town = [other for other, role in enumerate(roles) if other not in dead and role != "mafia"]
    for role in data["choices"]:
        if role != own or seat in dead:
            data["choices"][role] = rng.choice(town)
    if own != "doctor":
        data["shielded"] = rng.choice(town)
    if own != "detective":
        data["investigated"] = rng.sample(town, 1)


def hangman(data, seat, rng):
    if data["secret"] and seat != 0:
        untried = [letter for letter in ascii_uppercase if letter not in data["letters"]]
        data["secret"] = "".join(rng.choice(untried) if each in untried else each for each in data["secret"])


def categories(data, seat, rng):
    for owner in range(len(data["sheets"])):
        if owner != seat and data["phase"] == "writing":
            data["sheets"][owner] = {name: "Xanadu" for name in data["categories"] if rng.random() < 0.5}


DISGUISES = {"V001": rock_paper_scissors, "G088": mafia, "G099": hangman, "G100": categories}
