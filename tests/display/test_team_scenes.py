"""The timed team sports' scenes write scores as each sport does."""

from ruleatlas.display import as_text, scene_of
from tests.sports.team.scorer import A, B, Scorer, numbers


def lines(game):
    return [" ".join(line.split()) for line in as_text(scene_of(game.match)).splitlines()]


def test_a_shootout_is_shown_kick_by_kick():
    game = Scorer("football", tie_break="shootout").end(2).kicks("A+ B- A-")
    assert {"A 0 – 0 B Shoot-out 1–0", "A ✓ ✗ 1", "B ✗ 0"} <= set(lines(game))


def test_gaelic_scores_are_goals_and_points():
    game = Scorer("gaelic_football", two_pointers=True).score(A, "goal", member="Ó Sé").end()
    game.score(A, "two_pointer", member="Ó Sé")
    assert {"A: (5) Ó Sé 1-2", "A 1-0 0-2 1-2 (5)"} <= set(lines(game))


def test_australian_quarters_are_cumulative():
    game = Scorer("australian_football").scores(A, goal=2, behind=1).end().score(A, "goal")
    assert "A 2.1 3.1 19" in lines(game)


def test_polo_is_shown_in_goals_with_the_start():
    game = Scorer("polo", chukkas=4).lineup(A, members=numbers(1, 4), handicaps=[5, 5, 5, 5])
    game.lineup(B, members=numbers(1, 4), handicaps=[5, 5, 6, 6]).score(A)
    assert "A 1½ 1 2½" in lines(game)


def test_basketball_has_a_box_score():
    game = Scorer("basketball").score(A, "three_pointer", member="7").score(A, member="7").foul(A, member="7")
    assert "#7 1 1 0 1 5" in lines(game)


def test_ice_hockey_shows_the_penalty_box_and_how_each_goal_came():
    game = Scorer("ice_hockey").card(A, "major", member="4", at="1:00")
    game.score(B, member="9", assists=["8"], at="2:30")
    assert {"A 0 – 1 B 1st · 2:30 · 4 on 5", "A · #4 major 3:30", "B · #9 (#8) 1st 2:30 PP"} <= set(
        lines(game)
    )
