"""The frames of a game of ten-pin bowling: which ball comes next, and what the balls score."""

from collections.abc import Collection, Sequence
from itertools import accumulate
from typing import NamedTuple

from ruleatlas.core import Laws, quoted

PINS = 10


class FrameLaw(Laws):
    FRAME = (
        "A game is ten frames of up to two balls at ten pins. In the tenth a strike earns two more balls and a spare"
        " one, and the pins are set again whenever all are down. A foul uses the ball and scores nothing."
    )
    SCORING = (
        "A strike scores 10 and the next two balls, a spare 10 and the next ball, and an open frame its pins. Under"
        " `current_frame` a strike is 30, a spare 10 and that frame's first ball, and the tenth has no extra balls."
    )


class Scoring(NamedTuple):
    frames: int = 10
    bonuses: bool = True

    def split(self, balls: Sequence[int]) -> list[list[int]]:
        """The balls frame by frame. Refuses any that cannot be bowled."""
        frames: list[list[int]] = []
        for pins in balls:
            if not frames or self.standing_in(frames) is None:
                if len(frames) == self.frames:
                    raise FrameLaw.FRAME.broken("the last frame is over")
                frames.append([])
            if pins > (standing := self.standing_in(frames) or PINS):
                raise FrameLaw.FRAME.broken(f"{pins} pins cannot fall with {standing} standing")
            frames[-1].append(pins)
        return frames

    def standing_in(self, frames: list[list[int]]) -> int | None:
        """The pins that face the next ball of the latest frame, or None if it is over."""
        frame = frames[-1]
        extended = self.bonuses and len(frames) == self.frames and sum(frame[:2]) >= PINS
        if len(frame) >= (3 if extended else 2) or (not extended and frame == [PINS]):
            return None
        return PINS - sum(frame) % PINS

    def standing(self, balls: Sequence[int]) -> int | None:
        """The pins that face the next ball, or None if the game is over."""
        frames = self.split(balls)
        standing = self.standing_in(frames) if frames else PINS
        return PINS if standing is None and len(frames) < self.frames else standing

    def running(self, balls: Sequence[int]) -> list[int | None]:
        """The total after each frame begun, or None while that is undetermined."""
        totals: list[int | None] = []
        start = total = 0
        for frame in self.split(balls):
            strike, cleared = frame[0] == PINS, sum(frame[:2]) >= PINS
            needed = (3 if cleared else 2) if self.bonuses else (1 if strike else 2)
            counted = balls[start : start + needed]
            total += sum(counted) + (0 if self.bonuses or not cleared else 20 if strike else frame[0])
            totals.append(total if len(counted) == needed else None)
            start += len(frame)
        return totals

    def finished(self, balls: Sequence[int], perfectly: bool) -> int:
        """The score if every ball to come fells all that stands, or nothing."""
        balls = list(balls)
        while (standing := self.standing(balls)) is not None:
            balls.append(standing if perfectly else 0)
        return self.running(balls)[-1] or 0

    def read(self, marks: Sequence[str]) -> tuple[list[int], list[int]]:
        """The balls of frames written like `X`, `7/`, `9-` or `F6`, and the indexes of the fouls among them."""
        balls: list[int] = []
        fouls = []
        if "10" in marks:
            raise FrameLaw.FRAME.needs("a frame of 10 is unclear: write X for a strike, or 1- for one pin")
        for mark in "".join(marks).upper():
            if mark == "F":
                fouls.append(len(balls))
            balls.append(self._pins(mark, balls))
        # A mark left out would shift every later ball into the wrong frame.
        starts = set(accumulate(map(len, marks), initial=0))
        if len(marks) > 1 and not set(accumulate(map(len, self.split(balls)))) <= starts:
            raise FrameLaw.FRAME.broken("those marks do not divide into frames as they are written")
        return balls, fouls

    def _pins(self, mark: str, balls: list[int]) -> int:
        if mark in "-F":
            return 0
        if mark in "0123456789":
            return int(mark)
        frames = self.split(balls)
        second = bool(frames) and self.standing_in(frames) is not None and _second_ball(frames[-1])
        if mark != ("/" if second else "X"):
            raise FrameLaw.FRAME.broken(f"{quoted(mark)} cannot be ball {len(balls) + 1} of the game")
        return self.standing(balls) or PINS

    def written(self, balls: Sequence[int], fouls: Collection[int]) -> list[str]:
        marks, index = [], 0
        for frame in self.split(balls):
            text = ""
            for nth, pins in enumerate(frame):
                if _second_ball(frame[:nth]) and frame[nth - 1] + pins == PINS:
                    text += "/"
                else:
                    text += "F" if index in fouls else {0: "-", PINS: "X"}.get(pins, str(pins))
                index += 1
            marks.append(text)
        return marks


def _second_ball(frame: list[int]) -> bool:
    """Whether the next ball of this frame is the second at its set of pins."""
    return sum(pins != PINS for pins in frame) % 2 == 1 and frame != [0, PINS]
