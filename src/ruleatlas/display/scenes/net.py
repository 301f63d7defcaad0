"""Scenes of net and racket sports."""

from ruleatlas.display.defaults.facts import by_player, facts
from ruleatlas.display.defaults.sports import line_score
from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Facts, LineScore, Scene, Table
from ruleatlas.display.sight import Sight
from ruleatlas.display.words import heading, joined, phrase

_CHANCES = ("match_point", "set_point", "break_point", "game_point")
_ROWS_OF_THE_COURT = {"Front": (4, 3, 2), "Back": (5, 6, 1)}


@draws("net")
def net_sport(sight: Sight) -> Scene:
    return Scene([_board(sight), _service(sight), _sides(sight)])


@draws("volleyball")
def volleyball(sight: Sight) -> Scene:
    courts = [_rotation(sight, seat) for seat in sight.seats]
    return Scene([_board(sight), _service(sight), *courts, _sides(sight)])


@draws("real_tennis")
def real_tennis(sight: Sight) -> Scene:
    summary = sight.summary
    rows = [[f"{heading(chase['end'])} end", chase["mark"] or "", ""] for chase in summary["chases"]]
    if summary["attacker"] is not None:
        rows[0][-1] = sight.name(summary["attacker"])
    return Scene([_board(sight), _service(sight), Table("Chases", ["Laid at", "Mark", "Attacking"], rows)])


@draws("tamburello")
def tamburello(sight: Sight) -> Scene:
    summary = sight.summary
    if summary["call"] is None:
        board = line_score(sight, [], summary["games"], "Games", caption=_caption(sight))
    else:
        games, points = [summary["games"]], summary["points"]
        board = line_score(sight, games, points, "Points", active=summary["server"], caption=_caption(sight))
        board.headings[0] = "Games"
    return Scene([board, _service(sight), _sides(sight)])


def _board(sight: Sight) -> LineScore:
    """The sets or games so far, and beside them the points being played for or, at the end, the number won."""
    summary = sight.summary
    periods, decided = summary["periods"], sum(summary["score"])
    if summary["call"] is None:
        totals, title = summary["score"], "Won"
    else:
        periods = periods[:decided] + ([summary["games"]] if "games" in summary else [])
        totals, title = summary["points"], "Points"
    caption = _caption(sight)
    return line_score(
        sight, periods, totals, title, active=summary["server"], decided=decided, caption=caption
    )


def _caption(sight: Sight) -> str:
    """What the umpire or the commentator would say now."""
    summary = sight.summary
    if ending := sight.data["ending"]:
        return joined([heading(ending["reason"] or ending["kind"]), summary["scoreline"]])
    if summary["call"] is None:
        return joined(["Final", summary["scoreline"]])

    chance = next((name for name in _CHANCES if summary.get(name)), None)
    return joined(
        [
            heading(summary["call"]),
            summary.get("tiebreak") and "Tie-break",
            summary.get("expedite") and "Expedite",
            summary.get("deciding_point") and "Deciding point",
            chance and heading(chance),
            summary["attempt"] == 2 and "Second serve",
            summary.get("interval_ms") and "Interval",
            summary.get("change_ends") and "Change ends",
        ]
    )


def _service(sight: Sight) -> Facts | None:
    summary = sight.summary
    if summary["server"] is None:
        return None
    known = {
        "serving": summary["serving_member"],
        "receiving": summary["receiving_member"],
        "court": summary.get("court"),
        "box": summary.get("box"),
    }
    return facts(sight, known)


def _sides(sight: Sight) -> Table:
    """What either side has used or been given."""
    summary = sight.summary
    used = {
        "time-outs": summary["timeouts_taken"],
        "substitutions": summary.get("substitutions", ()),
        "cards": [", ".join(map(phrase, own)) for own in summary["cards"]],
        "suspended": [_suspended(sight, seat) for seat in sight.seats],
        "table_points": summary.get("table_points") or (),
    }
    return by_player(sight, {key: values for key, values in used.items() if any(values)})


def _suspended(sight: Sight, seat: int) -> str:
    return ", ".join(
        f"{each['member'] or 'One'} for {each['points_left']}"
        for each in sight.summary.get("suspensions", ())
        if each["side"] == seat
    )


def _rotation(sight: Sight, seat: int) -> Table | None:
    """A side's six, as they stand facing the net."""
    members = sight.summary["positions"][seat]
    if members is None or sight.options["format"] == "beach" or sight.summary["call"] is None:
        return None
    rows = [[row, *(members[place - 1] for place in places)] for row, places in _ROWS_OF_THE_COURT.items()]
    return Table("", [sight.names[seat], "Left", "Centre", "Right"], rows)
