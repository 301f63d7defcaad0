def rock_paper_scissors(data, seat, rng):
    for owner, hand in enumerate(data["hands"]):
        if hand and owner != seat:
            data["hands"][owner] = rng.choice(["rock", "paper", "scissors"])


DISGUISES = {"V001": rock_paper_scissors}
