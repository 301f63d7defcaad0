import pytest

from tests.games.board.playing import ending, play, start
from tests.support import assert_impossible, listed, offered, refused, with_data

FIRST_MOVES = {
    "chess": "e4 e5",
    "shogi": "7g7f 3c3d",
    "xiangqi": "h3e3 h8e8",
    "english_draughts": "11-15 23-19",
}


@pytest.fixture(params=[*FIRST_MOVES, "janggi"])
def match(request):
    return start(request.param)


def test_a_player_may_resign_out_of_turn(match):
    waiting = next(player for player in match.players if player not in match.awaited())
    mover = match.awaited()
    match.apply("resign", actor=waiting)
    assert ending(match) == (mover, "resignation")
    with refused("game_over"):
        match.apply("move", move="e4")


def test_an_accepted_offer_draws(match):
    match.apply("offer_draw", actor="bob")
    assert match.summary()["draw_offer"] == 1
    match.apply("accept_draw", actor="ann")
    assert ending(match) == ([], "agreed_draw")


@pytest.mark.parametrize("game", FIRST_MOVES)
def test_an_offer_outlasts_its_makers_move_but_not_the_opponents(game):
    match, (first, reply) = start(game), FIRST_MOVES[game].split()
    match.apply("offer_draw", actor="ann")
    assert "accept_draw" in offered(play(match, first), "bob")
    play(match, reply)
    with refused("draw_offer", saying="no draw is on offer"):
        match.apply("accept_draw", actor="bob")


def test_only_the_opponent_answers_an_offer(match):
    match.apply("offer_draw", actor="ann")
    for action in ("accept_draw", "decline_draw", "offer_draw"):
        with refused("draw_offer", saying="ann"):
            match.apply(action, actor="ann")
    match.apply("decline_draw", actor="bob")
    assert match.summary()["draw_offer"] is None


@pytest.mark.parametrize(("given", "reason"), [({}, "forfeit"), ({"reason": "time"}, "time")])
def test_a_forfeit(match, given, reason):
    assert {"player": 0, **given} in listed(match, "forfeit")
    match.apply("forfeit", player=0, **given)
    assert ending(match) == (["bob"], "forfeit")
    assert (match.outcome()["result_kind"], match.outcome()["reason"]) == ("forfeit", reason)


@pytest.mark.parametrize(("winner", "winners"), [(0, ["ann"]), (None, [])])
def test_an_awarded_result(match, winner, winners):
    match.apply("award", winner=winner)
    assert ending(match) == (winners, "award")


@pytest.mark.parametrize(
    "impossible",
    [
        {"cause": "resignation", "winner": None},
        {"cause": "agreed_draw", "winner": 0},
        {"cause": "agreed_draw", "winner": None},
        {"cause": "forfeit", "winner": 0},
    ],
)
def test_endings_that_cannot_be(impossible):
    assert_impossible(with_data(start("chess"), ending=impossible))


def test_nobody_resigns_after_being_mated():
    mated = start("chess", "f3 e5 g4 Qh4")
    assert_impossible(with_data(mated, ending={"cause": "resignation", "winner": 0}), "already ended")


@pytest.mark.parametrize("game", FIRST_MOVES)
def test_once_play_has_begun_every_action_is_listed_and_setup_is_closed(game):
    match = start(game, FIRST_MOVES[game])
    assert match.legal_actions()["mode"] == "enumerated"
    with refused("start_position"):
        match.apply("setup", **{"sfen" if game == "shogi" else "fen": "x"})
