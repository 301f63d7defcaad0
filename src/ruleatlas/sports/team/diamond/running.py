"""Where the batter and the runners end a play, and which of their runs count."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

from ruleatlas.sports.team.diamond.laws import DiamondLaw
from ruleatlas.sports.team.diamond.sheet import HOME, OUT, Advance, Destination, Play, Runner

ThirdOut = Literal["force", "before_first", "tag"]

AWARDS = ("walk", "hit_by_pitch", "interference")
BATTER_OUT = ("strikeout", "out")
BASES = ("home", "first", "second", "third", "home")


def title(start: int) -> str:
    return f"the runner on {BASES[start]}" if start else "the batter"


def base_number(destination: Destination) -> int:
    if isinstance(destination, int):
        return destination
    return HOME if destination == "home" else OUT


def advances(
    result: str, runners: Sequence[Runner | None], destinations: Sequence[Destination | None]
) -> list[Advance]:
    """Follow the batter and then each runner. One whose destination is not given stays, unless pushed on."""
    moves: list[Advance] = []
    forced = True
    for start, (runner, destination) in enumerate(zip(runners, destinations, strict=True)):
        forced = forced and runner is not None
        if runner is None:
            if destination is not None:
                missing = (
                    f"nobody is on {BASES[start]}" if start else "the batter has no part in a runner's play"
                )
                raise DiamondLaw.RUNNERS.broken(missing)
            continue

        end = usual_end(result, start, forced, moves) if destination is None else base_number(destination)
        if end != OUT and end < start:
            raise DiamondLaw.RUNNERS.broken(f"{title(start)} cannot go back to {BASES[end]}")
        moves.append(Advance(start, end, forced, runner))
    return moves


def usual_end(result: str, start: int, forced: bool, behind: list[Advance]) -> int:
    if result == "home_run":
        return HOME
    if start == 0:
        return OUT if result in BATTER_OUT else 1
    return start + 1 if forced and behind[-1].end >= start else start


def check_batter(play: Play, live_ball: bool) -> None:
    """The result of a play must agree with what became of the batter."""
    result = play.result
    if result == "runner_play":
        return
    reached = play.advances[0].end != OUT
    if result == "out" and reached:
        raise DiamondLaw.RUNNERS.broken("a batter who is out does not reach base")
    if result == "strikeout" and reached and play.bases[0] and play.outs < 2:
        raise DiamondLaw.COUNT.broken("with first base taken and fewer than two out, strike three is an out")

    for move in play.advances:
        if result == "home_run" and move.end not in (HOME, OUT):
            raise DiamondLaw.AWARDS.broken(f"a home run scores {title(move.start)}")
        if result in AWARDS and not live_ball and move.end != move.start + move.forced:
            due = BASES[move.start + move.forced]
            raise DiamondLaw.AWARDS.broken(
                f"{title(move.start)} ends at {due}, unless `live_ball` says more happened"
            )


def check_order(moves: list[Advance], play_goes_on: bool) -> None:
    """Once the half or the game is over, it no longer matters where those who did not score stood."""
    for behind, ahead in pairwise(move for move in moves if move.end != OUT):
        if behind.end > ahead.end and (play_goes_on or behind.end == HOME):
            raise DiamondLaw.RUNNERS.broken(f"{title(behind.start)} cannot pass {title(ahead.start)}")
        if behind.end == ahead.end != HOME and play_goes_on:
            raise DiamondLaw.RUNNERS.broken(f"two runners cannot end on {BASES[ahead.end]}")


def outs_after(play: Play) -> int:
    return play.outs + sum(move.end == OUT for move in play.advances)


def runs_scored(play: Play, third_out: ThirdOut | None, runs_before_out: int | None) -> int:
    crossed = sum(move.end == HOME for move in play.advances)
    if runs_before_out is not None and runs_before_out > crossed:
        raise DiamondLaw.THIRD_OUT.broken(f"only {crossed} crossed the plate, not {runs_before_out}")
    outs = outs_after(play)
    if outs > 3:
        raise DiamondLaw.INNINGS.broken(f"the half ends with the third out, and this would make {outs}")
    if outs < 3 or not crossed:
        return crossed

    possible = possible_third_outs(play)
    if third_out is not None and third_out not in possible:
        raise DiamondLaw.THIRD_OUT.broken(f"the third out of this play cannot be of the kind {third_out}")
    if "tag" not in possible or third_out not in (None, "tag"):
        return 0
    if runs_before_out is None:
        question = "how many runs crossed before the third out, in `runs_before_out`"
        if third_out is None and len(possible) > 1:
            question = f"what the `third_out` was, or {question}"
        raise DiamondLaw.THIRD_OUT.needs(f"say {question}")
    return runs_before_out


def possible_third_outs(play: Play) -> set[ThirdOut]:
    kinds: set[ThirdOut] = set()
    for move in play.advances:
        if move.end != OUT:
            continue
        if move.start:
            kinds |= {"tag", "force"} if move.forced else {"tag"}
        elif play.result in BATTER_OUT:
            kinds.add("before_first")
        else:
            kinds |= {"tag"} if play.result in ("hit", "home_run", *AWARDS) else {"tag", "before_first"}
    return kinds


def uphold_appeal(play: Play, start: int, missed: int | None) -> None:
    """Put out a runner of the play, for missing a base or else for leaving too soon."""
    move = next((move for move in play.advances if move.start == start and move.end != OUT), None)
    if move is None:
        raise DiamondLaw.APPEALS.broken(f"{title(start)} had no part in the last play, or is already out")
    if missed is None and start == 0:
        raise DiamondLaw.APPEALS.needs("say which `base` the batter missed")
    if missed is not None and not start < missed <= move.end:
        raise DiamondLaw.APPEALS.broken(f"{title(start)} did not run to {BASES[missed]}")
    if missed is None and play.result != "out":
        raise DiamondLaw.APPEALS.needs("nothing was caught, so say which `base` was missed")

    scored_ahead = sum(other.end == HOME and other.start > start for other in play.advances)
    had_counted = move.end == HOME and play.runs > scored_ahead
    force = move.forced and missed == start + 1 and play.result not in BATTER_OUT
    move.end = OUT
    if outs_after(play) < 3:
        play.runs -= had_counted
    else:
        play.runs = 0 if force or (start, missed) == (0, 1) else min(play.runs, scored_ahead)
