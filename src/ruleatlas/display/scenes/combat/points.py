"""The scoreboards of bouts on points."""

from ruleatlas.display.defaults.facts import facts
from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Facts, Scene
from ruleatlas.display.scenes.combat.captions import caption, columns, corners
from ruleatlas.display.sight import Sight
from ruleatlas.display.words import counted, joined, phrase, spaced


def _tie_break(sight: Sight) -> Facts:
    summary = sight.summary
    return facts(sight, {"decided_by": summary["criterion"], "votes": summary.get("votes")})


@draws("judo")
def judo(sight: Sight) -> Scene:
    summary = sight.summary
    shown = [("Ippon", summary["ippon"]), ("Waza-ari", summary["waza_ari"])]
    if sight.options["yuko"]:
        shown.append(("Yuko", summary["yuko"]))
    shown.append(("Shido", summary["shido"]))
    board = columns(sight, shown, "Score", summary["score"], caption(sight, extra="Golden score"))
    return Scene([board, _tie_break(sight)])


@draws("brazilian_jiu_jitsu")
def jiu_jitsu(sight: Sight) -> Scene:
    summary = sight.summary
    shown = [("Advantages", summary["advantages"]), ("Penalties", [len(own) for own in summary["penalties"]])]
    return Scene([columns(sight, shown, "Points", summary["score"], caption(sight)), _tie_break(sight)])


@draws("taekwondo")
def taekwondo(sight: Sight) -> Scene:
    summary = sight.summary
    rounds = [
        (f"R{number}" if number <= summary["rounds"] else "GR", score or ["–", "–"])
        for number, score in enumerate(summary["periods"], 1)
    ]
    title = "Points" if sight.options["format"] == "cumulative" else "Rounds"
    shown = [("Gam-jeom", summary["gam_jeom"]), *rounds]
    board = columns(sight, shown, title, summary["score"], caption(sight, extra="Golden round"))
    return Scene([board, _tie_break(sight)])


@draws("karate")
def karate(sight: Sight) -> Scene:
    notes = [
        ["senshu" * (sight.summary["senshu"] == seat), *_karate_scales(sight, seat)] for seat in sight.seats
    ]
    return Scene([corners(sight, caption(sight), notes), _tie_break(sight)])


def _karate_scales(sight: Sight, seat: int) -> list[str]:
    """The step that a fighter has reached on each scale of penalties."""
    own = [each for each in sight.data["sanctions"] if each["player"] == seat]
    if sight.options["ruleset"] == "unified":
        return [joined(spaced(each["level"]) for each in own)]
    reached = {"C1" if each["kind"] == "category_1" else "C2": each["level"] for each in own}
    return [f"{category} {level}" for category, level in sorted(reached.items())]


@draws("wrestling")
def wrestling(sight: Sight) -> Scene:
    summary = sight.summary
    periods = [(f"P{number}", score) for number, score in enumerate(summary["periods"], 1)]
    shown = [("Cautions", summary["cautions"]), *periods]
    details = {
        "activity_period": sight.name(summary["activity_period"]),
        "passivity_due": summary["passivity_due"],
        "decided_by": summary["criterion"],
        "classification_points": summary["classification_points"],
    }
    board = columns(sight, shown, "Points", summary["score"], caption(sight, "Period"))
    return Scene([board, facts(sight, details)])


@draws("sambo")
def sambo(sight: Sight) -> Scene:
    notes = [_sambo_notes(sight, seat) for seat in sight.seats]
    return Scene([corners(sight, caption(sight), notes), _tie_break(sight)])


def _sambo_notes(sight: Sight, seat: int) -> list[object]:
    actions = [
        award["value"]
        for award in sight.data["awards"]
        if award["player"] == seat and award.get("technical", True)
    ]
    warnings, medical_ms = len(sight.summary["penalties"][seat]), sight.summary["medical_ms"][seat]
    return [
        " + ".join(map(phrase, actions)),
        warnings and counted(warnings, "warning"),
        medical_ms and f"medical time {medical_ms // 1000} s",
    ]
