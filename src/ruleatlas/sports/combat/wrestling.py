"""Freestyle and Greco-Roman wrestling."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Data,
    Json,
    Laws,
    Limits,
    Millis,
    Pair,
    Result,
    Seat,
    Variant,
    awaiting,
    event,
    note,
    who,
    win,
)
from ruleatlas.sports.combat.bout import (
    CORNERS,
    BoutLaw,
    Criterion,
    disqualified,
    fewer,
    first_ahead,
    is_final,
    winner_of,
)
from ruleatlas.sports.combat.points import (
    Call,
    Calls,
    PointsBout,
    PointsLaw,
    PointsSport,
    Sanction,
    Step,
    counted,
    latest,
    lead,
    of_this_exchange,
    of_value,
    penalised_out,
)
from ruleatlas.sports.combat.rounds import RoundLaw, Ruling

ACTIVITY_MS = 30_000
SCORELESS_MS = 120_000
CLASSIFICATION = {"vsu": (4, 0), "vsu1": (4, 1), "vpo": (3, 0), "vpo1": (3, 1)}
OUTRIGHT = (5, 0)


class Law(Laws):
    SCORE = "An action scores 1, 2, 4 or 5. Points carry over between the two periods of {options.period_s} seconds."
    SUPERIORITY = "A lead of {rules.gap} points wins as soon as the action is complete."
    TIME = (
        "At time the leader wins. A level bout goes to more actions of 5 points, then of 4, then of 2; then to fewer"
        " cautions; then to the last point scored."
    )
    TIE_BREAK = "The officials decide a bout that nothing separates, as at 0-0."
    PENALTY = (
        "A caution gives the opponent 1 or 2 points, as ruled, and the third loses. In Greco-Roman a defensive leg"
        " foul is a caution, and the second loses."
    )
    PASSIVITY = (
        "In freestyle a wrestler's first call for passivity is a verbal warning, and each later one starts 30 seconds"
        " in which to score or give the opponent a point. One is due if it is 0-0 after two minutes. In Greco-Roman"
        " the first two calls of the bout each give the opponent a point. Passivity is no caution."
    )
    CHALLENGE = (
        "With `challenges`, one that succeeds is kept. One that fails gives the opponent a point, and is that"
        " wrestler's last."
    )
    STOPPAGE = "A fall wins at once, and so does the opponent's injury."
    CLASSIFICATION = (
        "A fall, an injury, three cautions, a forfeit and a disqualification give 5:0 classification points;"
        " superiority gives 4:0 and a win on points 3:0, with 1 for a loser who scored."
    )


class Options(Variant):
    style: Annotated[Literal["freestyle", "greco_roman"], note("The style of wrestling.")] = "freestyle"
    period_s: Annotated[Literal[120, 180], note("The length of a period; 120 for under-17s.")] = 180
    challenges: Annotated[bool, note("Video challenges are allowed.")] = False


class Activity(Data):
    player: Seat
    from_ms: Millis | None


class Bout(PointsBout, kw_only=True):
    activity: Activity | None = None
    may_challenge: Pair[bool]


class Wrestling(Ruling[Bout], PointsSport[Bout]):
    about = About(
        scope="A bout, with cautions, passivity, challenges, criteria and classification points.",
        basis="United World Wrestling international rules, 2023",
        limitations=(
            "The Greco-Roman rules on passivity and leg fouls are unconfirmed.",
            "An activity period is ended by `activity_expired`, the bell or a later timed action, not by `clock`.",
            "A fall that ends the same action as a winning lead is recorded without that action's points.",
            "A successful challenge is put right by amending the record.",
        ),
    )
    laws = (Law, PointsLaw.EXCHANGE, RoundLaw.CLOCK, BoutLaw)
    penalty_points = (1, 2)
    stoppages = ("fall", "injury")
    method_names = {
        "fall": "vfa",
        "injury": "vin",
        "retirement": "vin",
        "walkover": "vfo",
        "disqualification": "dsq",
    }
    rest_s = 30
    options: Options

    @property
    def freestyle(self) -> bool:
        return self.options.style == "freestyle"

    @cached_property
    def penalty_kinds(self) -> Sequence[str]:  # type: ignore[override]
        return ("caution", "passivity") if self.freestyle else ("caution", "passivity", "leg_foul")

    @property
    def values(self) -> Collection[int]:
        return (1, 2, 4, 5)

    @property
    def rounds(self) -> int:
        return 2

    @property
    def gap(self) -> int:
        return 10 if self.freestyle else 8

    def initial(self) -> Bout:
        return Bout(may_challenge=[True, True])

    def round_s(self, bout: Bout) -> int:
        return self.options.period_s

    def penalise(self, bout: Bout, call: Call) -> None:
        if call.kind == "passivity":
            self.call_passivity(bout, call)
            return
        if call.points is None and call.kind != "leg_foul":
            raise Law.PENALTY.needs("a caution gives 1 or 2 `points`: say which")
        earlier = [each.kind for each in cautions(bout) if each.player == call.player]
        loses = len(earlier) >= 2 or (call.kind == "leg_foul" and call.kind in earlier)
        self.sanction(bout, call, Step("caution", call.points or 2, loses))

    # Passivity

    def call_passivity(self, bout: Bout, call: Call) -> None:
        if call.points is not None:
            raise Law.PASSIVITY.broken("what passivity costs follows from the earlier calls")
        earlier = counted(each for each in bout.sanctions if each.kind == "passivity")
        if not self.freestyle:
            self.sanction(bout, call, Step("passivity", points=int(sum(earlier) < 2)))
        elif not earlier[call.player]:
            self.sanction(bout, call, Step("verbal_warning"))
        elif bout.activity:
            raise Law.PASSIVITY.broken(f"{who(bout.activity.player)} is already in an activity period")
        else:
            self.start_activity_period(bout, call)

    def start_activity_period(self, bout: Bout, call: Call) -> None:
        if (bout.clock_ms or 0) + ACTIVITY_MS > self.options.period_s * 1000:
            raise Law.PASSIVITY.broken("fewer than 30 seconds are left in the period")
        self.sanction(bout, call, Step("activity_period"))
        bout.activity = Activity(call.player, bout.now_ms)

    @event(when=PointsSport.fighting, law=Law.PASSIVITY, weight=0.5)
    def activity_expired(self, bout: Bout, player: Seat) -> None:
        """Record that a passive wrestler's 30 seconds ran out, whether or not the call was recorded."""
        if bout.activity and bout.activity.player != player:
            raise Law.PASSIVITY.broken(f"it is {who(1 - player)} who is in an activity period")
        self.begin_exchange(bout)
        self.concede(bout, player, 1, "passivity")
        bout.activity = None

    def activity_expired_values(self) -> Limits:
        return {} if self.freestyle else {"player": ()}

    def exchange(self, bout: Bout, events: Calls) -> None:
        """Record scores and penalties that came at the same time."""
        ends_ms = self.activity_ends_ms(bout)
        if bout.activity and ends_ms is not None and (bout.clock_ms or 0) > ends_ms:
            self.activity_expired(bout, bout.activity.player)
            if self.is_over(bout):
                raise Law.SUPERIORITY.broken("the activity period had run out, and its point ended the bout")
        super().exchange(bout, events)

    def after_exchange(self, bout: Bout) -> None:
        scored = counted(award for award in of_this_exchange(bout) if award.technical)
        if bout.activity and scored[bout.activity.player]:
            bout.activity = None

    def expire(self, bout: Bout) -> None:
        if bout.activity:
            self.activity_expired(bout, bout.activity.player)
        super().expire(bout)

    # Challenges

    @event(when=PointsSport.fighting, law=Law.CHALLENGE, weight=0.5)
    def review(self, bout: Bout, player: Seat, upheld: bool) -> None:
        """Record a wrestler's challenge, and whether it was `upheld`."""
        if not bout.may_challenge[player]:
            raise Law.CHALLENGE.broken(f"{who(player)} has already lost a challenge")
        self.begin_exchange(bout)
        if not upheld:
            bout.may_challenge[player] = False
            self.concede(bout, player, 1, "lost_challenge")

    def review_values(self) -> Limits:
        return {} if self.options.challenges else {"player": ()}

    def review_limits(self, bout: Bout) -> Limits:
        return {"player": [seat for seat in CORNERS if bout.may_challenge[seat]]}

    # The result

    def tie_criteria(self, bout: Bout) -> Iterator[Criterion]:
        for value in (5, 4, 2):
            yield "highest_action", of_value(bout.awards, value)
        yield "fewer_cautions", fewer(counted(cautions(bout)))
        yield "last_point", [exchanges[:1] for exchanges in latest(bout.awards)]

    def decision(self, bout: Bout) -> Result | None:
        if losers := penalised_out(bout):
            return disqualified(losers, Law.PENALTY, "vca")
        score = self.standing(bout)
        loser_scored = "1" if min(score) else ""
        if lead(score) >= self.gap:
            return win(score.index(max(score)), Law.SUPERIORITY, f"vsu{loser_scored}")
        if not self.went_the_distance(bout):
            return None
        if separated := first_ahead([("points", score), *self.tie_criteria(bout)]):
            return win(separated[0], Law.TIME, f"vpo{loser_scored}")
        if bout.ruling is None:
            return awaiting(Law.TIE_BREAK, "the officials' decision")
        return win(bout.ruling, Law.TIE_BREAK, f"vpo{loser_scored}")

    def classification_points(self, bout: Bout) -> Sequence[int] | None:
        verdict = self.verdict(bout)
        if verdict is None or not is_final(verdict) or verdict.kind == "no_contest":
            return None
        if verdict.lost_alone:
            return (0, 0)
        points = CLASSIFICATION.get(verdict.reason, OUTRIGHT)
        return points[::-1] if winner_of(verdict) else points

    def summary(self, bout: Bout) -> Json:
        scoreless = not bout.awards and bout.round == 1 and (bout.clock_ms or 0) >= SCORELESS_MS
        return super().summary(bout) | {
            "cautions": counted(cautions(bout)),
            "activity_period": bout.activity.player if bout.activity else None,
            "activity_ends_ms": self.activity_ends_ms(bout),
            "passivity_due": self.freestyle and scoreless and not bout.activity and not bout.bell,
            "classification_points": self.classification_points(bout),
        }

    def activity_ends_ms(self, bout: Bout) -> int | None:
        if bout.activity is None or bout.activity.from_ms is None:
            return None
        return bout.activity.from_ms + ACTIVITY_MS


def cautions(bout: Bout) -> list[Sanction]:
    return [each for each in bout.sanctions if each.level == "caution"]
