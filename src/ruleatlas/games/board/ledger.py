"""The repetition ledger: the positions that have been left since the last move that cannot be undone.

A ledger is one string with a fixed-width entry per turn: a 64-bit digest of the position, then `+` if the
move made from it gave check, else a space. So copying it is free, and checking or searching it is one call
however long the game. A position is any text that holds all that makes two the same, the turn included.
"""

from hashlib import blake2b

from ruleatlas.core import Impossible

_DIGEST_BYTES = 8
_ENTRY = 2 * _DIGEST_BYTES + 1
_BLANK_DIGEST = blake2b(digest_size=_DIGEST_BYTES)
_CHECK, _QUIET = "+", " "
_HEX_DIGITS = b"0123456789abcdef"


def entry(position: str, *, check: bool = False) -> str:
    """What to append to the ledger on leaving a position."""
    return _digest(position) + (_CHECK if check else _QUIET)


def turns(ledger: str) -> int:
    return len(ledger) // _ENTRY


def occurrences(ledger: str, position: str) -> int:
    """How often the position now on the board has arisen, this time included."""
    return 1 + ledger.count(_digest(position)) if ledger else 1


def perpetual_checks(ledger: str, position: str, turn: int, occurrence: int) -> list[bool]:
    """For each of two seats, whether it gave check on every move across the position's last occurrences."""
    digest = _digest(position)
    start = len(ledger)
    for _ in range(occurrence - 1):
        start = ledger.rindex(digest, 0, start)

    marks = ledger[start + _ENTRY - 1 :: _ENTRY]
    moves_by_seat = (marks[turn::2], marks[1 - turn :: 2])
    return [bool(moves) and _QUIET not in moves for moves in moves_by_seat]


def verify_ledger(ledger: str) -> None:
    if not ledger:
        return
    marks = ledger[_ENTRY - 1 :: _ENTRY]
    whole_entries = ledger.isascii() and len(ledger) % _ENTRY == 0 and not marks.strip(_CHECK + _QUIET)
    if not whole_entries or ledger.encode().translate(None, _HEX_DIGITS) != marks.encode():
        raise Impossible("the ledger of earlier positions is damaged")


def _digest(position: str) -> str:
    digest = _BLANK_DIGEST.copy()
    digest.update(position.encode())
    return digest.hexdigest()
