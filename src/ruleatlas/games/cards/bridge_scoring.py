"""The auction and the scoring table of duplicate bridge (Laws 18, 19, 22, 77 and 78)."""

from bisect import bisect_right
from functools import lru_cache
from typing import Annotated, Literal, NamedTuple, get_args

from ruleatlas.core import Data, Laws, Seat, between

Strain = Literal["C", "D", "H", "S", "NT"]
Level = Annotated[int, between(1, 7)]
Doubling = Annotated[int, between(0, 2)]

PASS, DOUBLE, REDOUBLE = "Pass", "X", "XX"
BIDS = [f"{level}{strain}" for level in range(1, 8) for strain in get_args(Strain)]
CALLS = [PASS, DOUBLE, REDOUBLE, *BIDS]
BOOK = 6
IMP_THRESHOLDS = (
    20, 50, 90, 130, 170, 220, 270, 320, 370, 430, 500, 600,
    750, 900, 1100, 1300, 1500, 1750, 2000, 2250, 2500, 3000, 3500, 4000,
)  # fmt: skip


class AuctionLaw(Laws):
    AUCTION = (
        "The dealer calls first. Three passes after any other call end the auction, and four at its start pass the"
        " board out. The declarer is whoever of the winning side first named the strain."
    )
    SUFFICIENT_BID = "A bid must be higher than the last: by level, and then in the order C, D, H, S, NT."
    DOUBLES = "Only the opponents' undoubled bid may be doubled, and only their double redoubled. A new bid ends both."


class Contract(Data):
    level: Level
    strain: Strain
    declarer: Seat
    doubled: Doubling = 0

    def __str__(self) -> str:
        return f"{self.level}{self.strain}{DOUBLE * self.doubled}"


class Auction(NamedTuple):
    """Where the calls so far have led."""

    turn: int
    bid: str | None = None
    bidder: int = 0
    doubled: int = 0
    passes: int = 0

    @property
    def over(self) -> bool:
        return self.passes >= (3 if self.bid else 4)

    def after(self, call: str) -> "Auction":
        following = (self.turn + 1) % 4
        if self.over:
            raise AuctionLaw.AUCTION.broken("the auction is over")
        if call == PASS:
            return Auction(following, self.bid, self.bidder, self.doubled, self.passes + 1)
        if call in (DOUBLE, REDOUBLE):
            self._check_double(call)
            return Auction(following, self.bid, self.bidder, self.doubled + 1)

        if call not in BIDS:
            raise AuctionLaw.AUCTION.broken("that is not a call")
        if self.bid and BIDS.index(call) <= BIDS.index(self.bid):
            raise AuctionLaw.SUFFICIENT_BID.broken(f"{call} is not higher than {self.bid}")
        return Auction(following, call, self.turn)

    def _check_double(self, call: str) -> None:
        if self.bid is None:
            raise AuctionLaw.DOUBLES.broken("nobody has bid")
        if self.doubled != (call == REDOUBLE):
            state = ("not doubled", "already doubled", "already redoubled")[self.doubled]
            raise AuctionLaw.DOUBLES.broken(f"{self.bid} is {state}")
        if (self.turn % 2 == self.bidder % 2) != (call == REDOUBLE):
            what = "bid" if call == DOUBLE else "double"
            raise AuctionLaw.DOUBLES.broken(f"the {what} of {self.bid} is the caller's own side's")


@lru_cache(maxsize=1024)
def auction_of(dealer: int, calls: tuple[str, ...]) -> Auction:
    auction = Auction(dealer)
    for call in calls:
        auction = auction.after(call)
    return auction


@lru_cache(maxsize=1024)
def contract_of(dealer: int, calls: tuple[str, ...]) -> Contract | None:
    """What a finished auction has arrived at."""
    auction = auction_of(dealer, calls)
    if not auction.over or auction.bid is None:
        return None
    strain = next(each for each in get_args(Strain) if each == auction.bid[1:])
    namers = (seat % 4 for seat, call in enumerate(calls, dealer) if call in BIDS and call[1:] == strain)
    declarer = next(seat for seat in namers if seat % 2 == auction.bidder % 2)
    return Contract(int(auction.bid[0]), strain, declarer, auction.doubled)


def contract_items(contract: Contract, tricks: int, vulnerable: bool) -> dict[str, int]:
    """The declaring side's score, by item."""
    extra, factor = tricks - BOOK - contract.level, 1 << contract.doubled
    if extra < 0:
        return {"undertricks": -undertrick_penalty(-extra, contract.doubled, vulnerable)}

    per_trick = 20 if contract.strain in ("C", "D") else 30
    trick_score = (per_trick * contract.level + 10 * (contract.strain == "NT")) * factor
    per_overtrick = (100 if vulnerable else 50) * factor if contract.doubled else per_trick
    bonus = {"game": 500 if vulnerable else 300} if trick_score >= 100 else {"part_score": 50}
    return {
        "tricks": trick_score,
        **bonus,
        "slam": {6: (500, 750), 7: (1000, 1500)}.get(contract.level, (0, 0))[vulnerable],
        "doubled": 50 * contract.doubled,
        "overtricks": extra * per_overtrick,
    }


def undertrick_penalty(down: int, doubled: int, vulnerable: bool) -> int:
    if not doubled:
        return down * (100 if vulnerable else 50)
    first = [200] if vulnerable else [100, 200, 200]
    return doubled * sum((first + [300] * down)[:down])


def imps(difference: int) -> int:
    won = bisect_right(IMP_THRESHOLDS, abs(difference))
    return won if difference > 0 else -won
