"""The long jump and the triple jump."""

from ruleatlas.core import About, Label, Laws, Limits, Seat, who
from ruleatlas.sports.field import Standing
from ruleatlas.sports.measured.athletics import BASIS, JUDGES_DECIDE, Centimetres, metres
from ruleatlas.sports.measured.attempts import Group, Lot
from ruleatlas.sports.measured.distance import DISTANCE_LAWS, DistanceEvent, Distances
from ruleatlas.sports.measured.distance_card import best_trial, wind_legal
from ruleatlas.sports.wind import is_assisted, wind_text

JUMP_FOULS = ("take_off_line", "beside_board", "somersault", "outside_pit", "left_behind_mark", "time")
LIMITATIONS = (JUDGES_DECIDE, "Records are not ratified; only whether the wind allows one is reported.")


class JumpLaw(Laws):
    JUMP = (
        "A jump is measured from the take-off line to the nearest mark in the sand, however early the take-off. It"
        " fails if the athlete breaks the plane of that line, takes off beside the board, somersaults, touches the"
        " ground outside the pit nearer than the mark, leaves the pit behind the mark, or runs out of time."
    )
    WIND = (
        "A jump's wind is rounded to 0.1 m/s in the positive direction. Above +2.0 the jump is wind-assisted: it"
        " counts for places and qualifying, but not for records. Without a reading it is not known to be legal."
    )


class TripleJumpLaw(Laws):
    SEQUENCE = (
        "The hop lands on the take-off foot, the step on the other, and the jump in the pit; anything else is a"
        " foul. The free leg may brush the ground."
    )
    BOARD = (
        "The board is 13 m from the pit for men and 11 m for women, or where the athlete chooses. The mark is"
        " measured from it, so no valid jump is shorter than the board that the start list names."
    )


class HorizontalJump(DistanceEvent):
    measures_wind = True

    def line(self, field: Distances, player: int, /) -> Standing:
        line = super().line(field, player)
        trials = field.athletes[player].trials
        best, legal = best_trial(trials), best_trial(wind_legal(trials))
        if best and best.wind_cm_s is not None:
            line.working |= {"wind": wind_text(best.wind_cm_s), "wind_assisted": is_assisted(best.wind_cm_s)}
        line.working["best_legal"] = legal and str(legal)
        return line


class LongJump(HorizontalJump):
    about = About(
        scope="A qualifying round or a final, trial by trial or from its sheet, with wind, the cut and countback.",
        basis=f"{BASIS}, rules 25, 29 and 30.",
        limitations=(*LIMITATIONS, "A jump beyond 10 m is taken for a slip, and refused."),
        records=("the series of a US college final of 18 jumpers, from Greg Pilgrim's JumpeR",),
    )
    laws = (JumpLaw, *DISTANCE_LAWS)
    fouls = JUMP_FOULS
    typical_cm, longest_cm = 790, 1_000


class TripleJump(HorizontalJump):
    about = About(
        scope="A qualifying round or a final, trial by trial or from its sheet, with boards, wind and countback.",
        basis=f"{BASIS}, rules 25, 29 and 31.",
        limitations=(*LIMITATIONS, "A jump beyond 20 m is taken for a slip, and refused."),
    )
    laws = (TripleJumpLaw, JumpLaw, *DISTANCE_LAWS)
    fouls = ("sequence", *JUMP_FOULS)
    typical_cm, longest_cm = 1_670, 2_000

    def start_list(
        self,
        field: Distances,
        player: Seat,
        *,
        category: Label | None = None,
        team: Label | None = None,
        group: Group | None = None,
        lot: Lot | None = None,
        board_cm: Centimetres | None = None,
    ) -> None:
        """Enter or correct one row of the start list, with the distance from the athlete's board to the pit."""
        super().start_list(field, player, category=category, team=team, group=group, lot=lot)
        card = field.athletes[player]
        card.board_cm = board_cm or card.board_cm
        self.check_card(field, player)

    def start_list_values(self) -> Limits:
        return {**super().start_list_values(), "board_cm": range(500, 1_301)}

    def check_card(self, field: Distances, player: int) -> None:
        super().check_card(field, player)
        card = field.athletes[player]
        for trial in card.trials:
            if card.board_cm and trial.distance_cm and trial.distance_cm < card.board_cm:
                raise TripleJumpLaw.BOARD.broken(
                    f"{metres(trial.distance_cm)} would not reach the pit from the {metres(card.board_cm)} m board"
                    f" of {who(player)}"
                )
