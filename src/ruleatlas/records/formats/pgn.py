"""Portable Game Notation: chess and Chess960."""

import re

from ruleatlas.records import tagpairs
from ruleatlas.records.reader import Chunk, Format, Transcript, Unreadable, player_ids

WINNERS = {"1-0": [0], "0-1": [1], "1/2-1/2": [], "½-½": [], "1/2": []}

_ORTHODOX = {"", "standard", "chess", "normal", "classical", "orthodox", "fromposition"}
_CHESS960 = {
    "chess960",
    "960",
    "fischerandom",
    "fischerrandom",
    "fischerrandomchess",
    "frc",
    "freestyle",
    "wildfr",
}
_NOT_IN_A_NAME = re.compile("[^a-z0-9]")
_ROOK_FILE_RIGHTS = re.compile(r"\S+\s+[wb]\s+[KQkq]*[A-Ha-h]")
_SHUFFLED_ARRAY = re.compile(r"(?!rnbqkbnr)[rnbqk]{8}/p{8}/8/8/8/8/P{8}/[RNBQK]{8} w KQkq")
_GAP = re.compile("[1-8]")
_HOMES = {
    "K": re.compile("K..R$"),
    "Q": re.compile("R...K...$"),
    "k": re.compile("^....k..r"),
    "q": re.compile("^r...k"),
}
_OPENING_MOVE = re.compile(r"\b1\s*\.\s*(?:[a-h][34]|N[acfh]3|[a-h]2-?[a-h][34])\b")


def translate(chunk: Chunk) -> Transcript:
    text = tagpairs.read_game(chunk)
    tags = text.tags
    players = player_ids([tags.get("white"), tags.get("black")], ["White", "Black"])
    game = Transcript("G001", players, _options(tags), metadata=dict(tags))

    if not game.variant:
        _drop_void_rights(game, tags)
    add_start(game, tags)
    game.add_moves(text.moves, text.lines)
    return finished(game, text, WINNERS)


def add_start(game: Transcript, tags: tagpairs.Tags) -> None:
    if fen := tags.get("fen", "").strip():
        game.add(tags.lines["fen"], "setup", fen=fen)


def finished(game: Transcript, text: tagpairs.Movetext, winners: dict[str, list[int]]) -> Transcript:
    """Declare the result of the tag or else of the movetext, and report where the moves broke off."""
    tagged = "".join(text.tags.get("result", "").split())
    if tagged in winners:
        game.declare(text.tags.lines["result"], winners=winners[tagged])
    elif text.result in winners:
        game.declare(text.lines[-1] if text.lines else None, winners=winners[text.result])

    if text.fault:
        raise text.fault.after(game)
    return game


def _options(tags: tagpairs.Tags) -> dict[str, bool]:
    variant = _NOT_IN_A_NAME.sub("", tags.get("variant", "").lower())
    if variant not in _ORTHODOX | _CHESS960:
        message = f"the variant {tags['variant'][:40]!r} is neither chess nor Chess960"
        raise Unreadable(message, tags.lines["variant"])

    fen = tags.get("fen", "").strip()
    chess960 = variant in _CHESS960 or _ROOK_FILE_RIGHTS.match(fen) or _SHUFFLED_ARRAY.match(fen)
    return {"chess960": True} if chess960 else {}


def _drop_void_rights(game: Transcript, tags: tagpairs.Tags) -> None:
    """Position editors write KQkq whatever the board. A right without its king and rook at home means nothing."""
    fields = tags.get("fen", "").split()
    if len(fields) < 3:
        return

    board = _GAP.sub(lambda gap: "." * int(gap[0]), fields[0])
    void = "".join(right for right, home in _HOMES.items() if right in fields[2] and not home.search(board))
    if void:
        fields[2] = "".join(right for right in fields[2] if right not in void) or "-"
        tags["fen"] = " ".join(fields)
        message = f"the castling rights {void} are ignored, since the king or the rook is not at home"
        game.warnings.append((tags.lines["fen"], message))


def _looks_like_chess(head: str) -> bool:
    tags = tagpairs.first_tags(head)
    return bool(_OPENING_MOVE.search(head)) or tags.get("fen", "").count("/") == 7


FORMAT = Format(
    name="pgn",
    title="Portable Game Notation",
    games=("G001",),
    suffixes=(".pgn",),
    sniff=_looks_like_chess,
    split=tagpairs.split_games,
    translate=translate,
    fallback=True,
)
