"""Cricket's figures as they are printed."""

from ruleatlas.core import Json
from ruleatlas.sports.team.cricket.scorebook import Batting, Bowling, Innings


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
    return {
        "side": innings.side,
        "runs": innings.runs,
        "wickets": innings.wickets,
        "balls": innings.balls,
        "overs": overs_text(innings.balls, over_balls),
        "total": total_text(innings),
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
        "batters": batting_lines(innings.batting),
        "bowlers": bowling_lines(innings.bowling, over_balls),
    }


def batting_lines(card: Batting) -> list[Json]:
    lines = [
        {
            "member": member,
            "runs": card.runs[row],
            "balls": card.balls[row],
            "fours": card.fours[row],
            "sixes": card.sixes[row],
            "status": card.status[row],
            "bowler": card.bowlers[row],
        }
        for row, member in enumerate(card.members)
    ]
    return sorted(lines, key=lambda line: line["status"] == "absent_hurt")


def bowling_lines(card: Bowling, over_balls: int) -> list[Json]:
    return [
        {
            "member": member,
            "overs": overs_text(card.balls[row], over_balls),
            "balls": card.balls[row],
            "maidens": card.maidens[row],
            "runs": card.runs[row],
            "wickets": card.wickets[row],
        }
        for row, member in enumerate(card.members)
    ]
