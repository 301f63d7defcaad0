"""What the series, the races of laps and the trials refuse: each case's last action breaks the law named."""

import pytest

from ruleatlas import RuleError
from tests.sports.race.desk import Desk

MARKED = (
    "marks 0 penalty_tenths=300; marks 1 penalty_tenths=300; setup optimum_ms=9 allowed_ms=9; close_round"
)
CASES = {
    "sailing": [
        ("finish", "finish 0"),
        ("finish", "finish 0 place=1; finish 0 place=2"),
        ("finish", "finish 0 place=1 points_tenths=7"),
        ("finish", "finish 0 place=1; finish 1 time_ms=9; close_round"),
        ("finish", "finish 0 place=1 time_ms=9; finish 1 place=2 time_ms=8; close_round"),
        ("finish", "finish 0 place=1; penalty 1 kind=scp; close_round"),
        ("status", "status 0 code=ocs; status 0 code=ret"),
        ("penalty", "penalty 0 kind=dpi"),
        ("penalty", "penalty 0 kind=scp points_tenths=10"),
        ("redress", "redress 0"),
        ("redress", "redress 0 mean=earlier_races"),
        ("redress", "status 0 code=dne; redress 0 points_tenths=10"),
        ("races", "status 0 code=dsq race=2"),
        ("races", "finish 0 place=1; confirm"),
        ("races", "status 0 code=dnf; status 1 code=dns; close_round"),
        ("confirmation", "redress 0 mean=other_races; end_series; confirm"),
    ],
    "kiteboarding": [("tangles", "status 0 code=dnc; fault 0 kind=tangle")],
    "circuit_racing": [
        ("laps", "lap 0"),
        ("laps", "lap 0 time_ms=9; lap 0 time_ms=9"),
        ("laps", "finish 0 time_ms=9"),
        ("laps", "lap 0 time_ms=9; finish 0 time_ms=9; finish 0 time_ms=9"),
        ("laps", "status 0 code=dnf time_ms=9"),
        ("laps", "status 0 code=dns laps=1"),
        ("laps", "lap 0 time_ms=9; status 0 code=dnf laps=0"),
        ("fastest_lap", "finish 0 laps=2 time_ms=10 fastest_lap_ms=6"),
        ("fastest_lap", "lap 0 time_ms=9; finish 0 time_ms=9 fastest_lap_ms=8"),
        ("red_flag", "flag colour=green"),
        ("red_flag", "flag colour=red; close_round; flag colour=green"),
        ("chequered_flag", "flag colour=chequered; flag colour=chequered"),
        ("penalty", "penalty 0 laps=1 places=1"),
        ("penalty", "penalty 0 kind=drive_through; serve 0; serve 0"),
        ("confirmation", "finish 0 laps=8 time_ms=9; status 1 code=dnf; confirm"),
    ],
    "karting": [("stopped_race", "flag colour=red; flag colour=green")],
    "motorcycle_racing": [
        ("confirmation", "finish 0 laps=10 time_ms=9; finish 1 laps=10 time_ms=9; confirm")
    ],
    "motocross": [
        ("recall", "finish 0 laps=9 time_ms=9; recall"),
        ("red_flag", "flag colour=red; flag colour=green"),
    ],
    "rally": [
        ("itinerary", "setup stages=4 controls=3"),
        ("itinerary", "false_start 0; setup"),
        ("stages", "finish 0 stage=4 time_ms=9"),
        ("stages", "finish 0 stage=1 time_ms=9; finish 0 stage=1 time_ms=9"),
        ("stages", "finish 0 stage=1 time_ms=9; status 0 code=dnf stage=1"),
        ("stages", "setup stages=1; cancel_round stage=1"),
        ("controls", "check_in 0 control=1 clock_ms=9"),
        ("controls", "check_in 0 control=4 late_minutes=1"),
        ("controls", "start 0 clock_ms=9; start 0 clock_ms=9"),
        ("penalty", "false_start 0; false_start 0; false_start 0; false_start 0"),
        ("penalty", "penalty 0 time_ms=50"),
        ("restart", "status 0 code=dnf stage=2; finish 0 stage=3 time_ms=9"),
        ("restart", "finish 0 stage=3 time_ms=9; status 0 code=dnf stage=2"),
    ],
    "drone_racing": [
        ("course", "lap 0 lap_ms=9; setup laps=2"),
        ("course", "gate 0 lap=1 at=1"),
        ("laps", "setup laps=1; lap 0 lap_ms=9; finish 0 time_ms=8"),
    ],
    "canoe_slalom": [
        ("course", "fault 0 kind=passed_over at=20 count=2"),
        ("course", "finish 0 time_ms=9; setup gates=22"),
        ("faults", "fault 0 kind=touch"),
        ("faults", "fault 0 kind=touch at=1; finish 0 time_ms=9 penalty_s=4"),
    ],
    "show_jumping": [
        ("course", "fault 0 kind=knockdown at=13"),
        ("course", "finish 0 time_ms=9; setup obstacles=10"),
        ("course", "setup round=2"),
        ("counts", "fault 0 kind=knockdown; finish 0 time_ms=9 knockdowns=2"),
    ],
    "dog_agility": [
        ("course_time", "setup limit_ms=9"),
    ],
    "eventing": [
        ("time_penalties", "finish 0 time_ms=9"),
        ("dressage", "marks 0 penalty_tenths=300 percentage_hundredths=6000"),
        ("dressage", "marks 0"),
        ("dressage", "marks 0 penalty_tenths=300; marks 0 penalty_tenths=300"),
        ("result", "collective_marks 0 collective_tenths=140"),
        ("counts", f"{MARKED}; finish 0 time_ms=9 obstacle_points=21"),
        ("faults", f"{MARKED}; fault 0 kind=refusal"),
        ("time_penalties", f"{MARKED}; finish 0 time_ms=9 held_ms=9"),
        ("counts", f"{MARKED}; fault 0 kind=missed_flag; finish 0 time_ms=9 obstacle_points=20"),
        ("counts", f"{MARKED}; finish 0 time_ms=9 obstacle_points=0; fault 0 kind=missed_flag"),
    ],
    "horse_racing": [
        ("runners", "status 0 code=nr; finish 0 place=1"),
        ("margins", "finish 0 place=1 margin_hundredths=50"),
    ],
    "rope_skipping": [
        ("count", "marks 0"),
        ("count", "rerun 0"),
        ("deductions", "false_switch 0"),
        ("deductions", "marks 0 score_hundredths=9000; false_start 0"),
    ],
}


def enter(desk, text):
    """An action, perhaps its player, and its parameters as name=value."""
    action, *words = text.split()
    pairs = (word.split("=") if "=" in word else ("player", word) for word in words)
    getattr(desk, action)(**{name: int(value) if value.isdigit() else value for name, value in pairs})


@pytest.mark.parametrize(("game", "law", "script"), [(game, *case) for game in CASES for case in CASES[game]])
def test_refusal(game, law, script):
    desk, (*accepted, last) = Desk(game, 2), script.split("; ")
    for text in accepted:
        enter(desk, text)
    with pytest.raises(RuleError) as caught:
        enter(desk, last)
    assert caught.value.rule_id.endswith(f"#{law}"), caught.value.message
