"""What random play shows of a ruleset: a picture of it, and which of its events are the common ones."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from random import Random

from litestar import Response, get
from msgspec.structs import replace

from ruleatlas import Match, RuleError, display
from ruleatlas.core.values import Json
from ruleatlas.display.seating import usual_count
from ruleatlas.display.svg import style_sheet
from ruleatlas.network.http.callers import Request, network_of
from ruleatlas.network.rules import Rules

NAMES = ("Ada", "Ben", "Cleo", "Dev", "Eli", "Fay", "Gus", "Hana")
PICTURED_ACTIONS = 15
SAMPLED_GAMES, SAMPLED_ACTIONS = 4, 60
PICTURE_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; sandbox",
    "Cache-Control": "max-age=3600",
}


def _new_match(rules: Rules, count: int) -> Match:
    return rules.new_match([NAMES[seat] if seat < len(NAMES) else f"No. {seat + 1}" for seat in range(count)])


def _random_play(match: Match, seed: int | None) -> Iterator[Json]:
    """A rulepack may fail at any point, which only ends the sample."""
    rng = Random(seed)
    with suppress(RuleError):
        while action := match.random_action(rng):
            match.apply(action)
            yield action


def random_opening(rules: Rules) -> Json | None:
    return next(_random_play(_new_match(rules, rules.fewest_players), seed=None), None)


@lru_cache(maxsize=512)
def usage(rules: Rules) -> Counter[str]:
    """How often each action comes up."""
    matches = [_new_match(rules, usual_count(rules.participants)) for _ in range(SAMPLED_GAMES)]
    games = (islice(_random_play(match, seed), SAMPLED_ACTIONS) for seed, match in enumerate(matches))
    return Counter(action["type"] for game in games for action in game)


@lru_cache(maxsize=512)
def _picture(rules: Rules) -> str:
    is_field = rules.most_players > 2 * len(NAMES) and rules.participants.allows(6)
    match = _new_match(rules, 6 if is_field else usual_count(rules.participants))
    played = list(islice(_random_play(match, seed=3), PICTURED_ACTIONS))
    if match.is_over and played:
        match.undo()
    scene = display.scene_of(match, match.players[0])
    return display.as_svg(replace(scene, parts=[*islice(scene.shown(), 1)]))


@get("/pictures/{game_id:str}", sync_to_thread=True)
def picture(request: Request, game_id: str) -> Response[str]:
    drawn = _picture(network_of(request).parlors.rules(game_id))
    return Response(drawn, media_type="image/svg+xml", headers=PICTURE_HEADERS)


@get("/scene.css", media_type="text/css")
async def scene_styles() -> str:
    return style_sheet()
