"""What a combat scoreboard says beside the score: the round and the clock, or the result."""

from collections.abc import Sequence

from ruleatlas.display.parts import LineScore, Scoreboard, ScoreLine
from ruleatlas.display.sight import Sight
from ruleatlas.display.words import heading, joined, phrase, spaced

_INITIALS = {"ko", "tko", "ptf", "ptg", "gdp", "sup", "rsc", "wdr", "dsq", "pun"}
_WRESTLING_CODES = {"vfa", "vin", "vca", "vfo", "vsu", "vsu1", "vpo", "vpo1"}


def in_words(method: str) -> str:
    return " ".join(
        word.upper() if word in _INITIALS | _WRESTLING_CODES else word for word in method.split("_")
    )


def result(sight: Sight) -> str:
    """Empty while the bout goes on."""
    summary = sight.summary
    if summary["awaiting"]:
        return "Awaiting a decision"
    if summary["method"] is None:
        return ""
    how = in_words(summary["method"])
    if summary["technique"] not in (None, summary["method"]):
        how += f" ({spaced(summary['technique'])})"
    return heading(how) if summary["winner"] is None else f"{sight.name(summary['winner'])} wins: {how}"


def caption(sight: Sight, unit: str = "Round", extra: str = "Extra round") -> str:
    """`extra` names what is fought after the scheduled rounds."""
    summary = sight.summary
    number, scheduled = summary["round"], summary["rounds"]
    if summary["resting"]:
        return f"{extra} next" if number >= scheduled else f"End of {unit.lower()} {number}"
    if ended := result(sight):
        return joined([ended, _moment(sight, unit, extra)])
    stage = extra if number > scheduled else f"{unit} {number} of {scheduled}" * (scheduled > 1)
    return joined([stage, summary["time"]])


def _moment(sight: Sight, unit: str, extra: str) -> str:
    """When a bout ended, unless that was simply at full time."""
    summary = sight.summary
    number, scheduled = summary["round"], summary["rounds"]
    if sight.data["bell"] and (number == scheduled or summary["time"] is None):
        return ""
    stage = extra if number > scheduled else f"{unit[0]}{number}" * (scheduled > 1)
    return f"{stage} {summary['time'] or ''}".strip()


def won_or_lost(sight: Sight, winner: int | None) -> list[str]:
    return ["=" if winner is None else "W" if seat == winner else "L" for seat in sight.seats]


def corners(sight: Sight, said: str, notes: Sequence[Sequence[object]] = ((), ())) -> Scoreboard:
    """The two scores, with those of each fighter's notes that say anything."""
    lines = [[heading(str(note)) for note in own if note] for own in notes]
    return Scoreboard(sight.names, [str(score) for score in sight.summary["score"]], said, lines)


def columns(
    sight: Sight,
    shown: Sequence[tuple[str, Sequence[object]]],
    title: str,
    totals: Sequence[object],
    said: str,
) -> LineScore:
    """A line for each fighter, from columns that each have a heading and a value for each seat."""
    lines = [
        ScoreLine(name, [phrase(values[seat]) for _, values in shown], phrase(totals[seat]))
        for seat, name in enumerate(sight.names)
    ]
    return LineScore(lines, [name for name, _ in shown], title, said)
