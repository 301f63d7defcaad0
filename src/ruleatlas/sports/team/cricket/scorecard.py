"""Cricket's figures as they are printed."""

from msgspec import structs

from ruleatlas.core import Json
from ruleatlas.sports.team.cricket.scorebook import Innings


def overs_text(balls: int, over_balls: int) -> str:
    """Overs and balls: 118 balls are 19.4."""
    overs, odd = divmod(balls, over_balls)
    return f"{overs}.{odd}" if odd else str(overs)


def total_text(innings: Innings) -> str:
    """164/7, 250/9d, or the runs alone for a side that is all out."""
    if innings.closed == "forfeited":
        return "forfeited"
    if innings.closed == "all_out":
        return str(innings.runs)
    return f"{innings.runs}/{innings.wickets}{'d' if innings.closed == 'declared' else ''}"


def scoreline(played: list[Innings], over_balls: int) -> str:
    """Each side's innings, seat 0 first. A single innings comes with its overs, or its balls in the hundred."""
    sides = []
    for side in (0, 1):
        own = [innings for innings in played if innings.side == side]
        text = " & ".join(map(total_text, own)) or "yet to bat"
        if own and own[-1].ball_limit is not None:
            balls = own[-1].balls
            text += f" ({balls} balls)" if over_balls == 5 else f" ({overs_text(balls, over_balls)})"
        sides.append(text)
    return " v ".join(sides)


def card(innings: Innings, over_balls: int) -> Json:
    batters = sorted(innings.card.batters.items(), key=lambda entry: entry[1].status == "absent_hurt")
    return {
        "side": innings.side,
        "runs": innings.runs,
        "wickets": innings.wickets,
        "balls": innings.balls,
        "overs": overs_text(innings.balls, over_balls),
        "closed": innings.closed,
        "boundaries": innings.boundaries,
        "extras": {
            "total": innings.extras,
            "wides": innings.wides,
            "no_balls": innings.no_balls,
            "byes": innings.byes,
            "leg_byes": innings.leg_byes,
            "penalty": innings.penalty,
        },
        "batters": [{"member": member, **structs.asdict(line)} for member, line in batters],
        "bowlers": [
            {"member": member, **structs.asdict(line), "overs": overs_text(line.balls, over_balls)}
            for member, line in innings.card.bowlers.items()
        ],
    }
