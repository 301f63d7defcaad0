"""Teams whose members each keep a score of their own."""

from typing import Annotated

from ruleatlas.core import Label, Laws, length, quoted, who

Lineup = Annotated[list[Label], length(0, 6)]


class LineupLaw(Laws):
    TEAM = "A team's scores each name a `member`. Members take their places in the order in which they are first named."


def place_in(lineup: list[str], member: str | None, size: int, player: int) -> int:
    """A member's index in a team, which a new name joins."""
    if size == 1:
        return 0
    if member is None:
        raise LineupLaw.TEAM.needs(f"say which member of {who(player)} this is")
    if member not in lineup:
        if len(lineup) >= size:
            raise LineupLaw.TEAM.broken(
                f"{who(player)} has its {size} members, and {quoted(member)} is not one"
            )
        lineup.append(member)
    return lineup.index(member)


def check_lineup(lineup: list[str], size: int) -> None:
    if len(set(lineup)) < len(lineup) or len(lineup) > size:
        raise LineupLaw.TEAM.broken(f"a team has {size} different members")
