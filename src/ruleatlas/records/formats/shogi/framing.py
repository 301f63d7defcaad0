"""What the two shogi formats share: a start position, and the words that close a game."""

from typing import Literal, NamedTuple

from ruleatlas.games.board.shogi.position import Position, in_order
from ruleatlas.games.board.shogi.setup import HANDICAPS, starting_position, write_sfen
from ruleatlas.games.board.table import Reason
from ruleatlas.match import replay
from ruleatlas.records.reader import Transcript

Party = Literal["mover", "waiter", "black", "white"]


class Closing(NamedTuple):
    """What a closing word tells. The mover is the side whose turn it is after the last move."""

    action: Literal["resign", "forfeit", "declare_impasse"] | None = None
    loser: Party | None = None
    reason: Reason = "illegal_move"
    """Why the game is forfeited, if it is."""
    drawn: bool = False


RESIGNED = Closing("resign", "mover")
OUT_OF_TIME = Closing("forfeit", "mover", "time")
MATED = Closing(loser="mover")
DRAWN = Closing(drawn=True)
UNFINISHED = Closing()


def add_start(game: Transcript, line: int, board: str, turn: int, hands: str) -> None:
    """Set up a position, by the name of its handicap if it has one. The usual array needs nothing."""
    position = Position(board, turn, in_order(hands), 1)
    if position == starting_position():
        return

    for handicap in HANDICAPS:
        if position == starting_position(handicap):
            game.add(line, "setup", handicap=handicap)
            return
    game.add(line, "setup", sfen=write_sfen(position))


def close(game: Transcript, line: int, closing: Closing) -> None:
    """Enter how the game ended. A mated player's resignation, and the like, is only a claim about the result."""
    if closing.action == "declare_impasse":
        game.variant["impasse"] = "declare_24" if closing.drawn else "declare_27"
    if closing.drawn:
        game.declare(line, winners=[])
    if closing.action is None and closing.loser is None:
        return

    match, refusal = replay(game.record())
    if refusal is not None:
        return
    turn = match.summary()["turn"]
    loser = {"mover": turn, "waiter": 1 - turn, "black": 0, "white": 1}[closing.loser or "mover"]

    if closing.loser is not None:
        game.declare(line, winners=[1 - loser])
    if closing.action is None or match.is_over:
        return
    if closing.action == "forfeit":
        game.add(line, "forfeit", player=loser, reason=closing.reason)
    else:
        game.add(line, closing.action, actor=turn)
