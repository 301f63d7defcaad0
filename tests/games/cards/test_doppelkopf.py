import pytest

from ruleatlas.games.cards.doppelkopf_scoring import game_items
from tests.games.cards.tables import (
    act,
    data,
    dealt,
    each,
    impossible,
    last_hand,
    midway,
    passes,
    play,
    play_out,
    playable,
    refuses,
    score,
    seen,
)
from tests.support import listed

MARRIED = "QC QC TH TH QS QS QH QH QD QD JC 9C"


def pile(points):
    """Some cards that are worth so many points, and none for a party without a trick."""
    return (
        [] if points is None else ["9C"] + ["QC"] * (points % 2) + ["JC"] * ((points - 3 * (points % 2)) // 2)
    )


def table(hands=("QC", "QC", "", ""), **variant):
    return dealt("doppelkopf", hands, 12 if variant.get("nines", True) else 10, **variant)


def play_cards(match, count):
    for _ in range(count):
        match.apply("play", **listed(match, "play")[0])
    return match


@pytest.mark.parametrize(
    ("re", "kontra", "levels", "value"),
    [
        (155, 85, (0, 0), 2),
        (155, 85, (2, 0), 5),
        (120, 120, (0, 0), -2),
        (120, 120, (0, 1), 3),
        (120, 120, (1, 1), -6),
        (240, None, (5, 0), 11),
        (240, 0, (0, 0), 4),
        (150, 90, (2, 0), -5),
        (110, 130, (2, 0), -6),
        (130, 110, (2, 2), 1),
        (100, 140, (1, 3), 8),
        # Both miss their promises: only the points for short parties, and against promises, are left.
        (160, 80, (3, 2), 2),
        (180, 60, (3, 3), 3),
        (57, 183, (5, 5), -5),
        # Kontra wins: 1, 1 against the queens, 2 for Re, each promise, and the points reached against them.
        (210, 30, (5, 0), -(4 + 4 + 1)),
        (180, 60, (4, 0), -(4 + 3 + 1)),
        (181, 59, (4, 0), -(4 + 3)),
        (150, 90, (3, 0), -(4 + 2 + 1)),
        (151, 89, (3, 0), -(4 + 2)),
    ],
)
def test_game_values(re, kontra, levels, value):
    assert sum(game_items([pile(re), pile(kontra)], levels, solo=False).values()) == value


def ending(hands, queens=(0, 2), variant=None, **more):
    return play_out(midway("doppelkopf", hands, variant, club_queens=list(queens), **more))


def test_extras_count_only_against_the_other_party():
    base = {"game": 1, "losers_short": 4}
    assert last_hand(ending(["JC", "AD", "AD", "9C"]))[0] == base | {"fox": 1, "charlie": 1}
    assert last_hand(ending(["AC", "AC", "TC", "TC"]))[0] == base | {"doppelkopf": 1}


def test_a_silent_solo_is_triple_and_has_no_extras():
    assert score(ending(["JC", "AD", "AD", "9C"], queens=(0, 0))) == [15, -5, -5, -5]


@pytest.mark.parametrize(("second_dulle", "taker"), [(False, 0), (True, 2)])
def test_of_two_equal_cards(second_dulle, taker):
    match = ending(["TH", "9D", "TH", "QS"], variant={"second_dulle": second_dulle})
    assert data(match)["trick"]["leader"] == taker


def test_the_ten_of_hearts_does_not_follow_hearts():
    match = midway("doppelkopf", ["AH 9S", "TH 9C", "KH 9C", "9H 9S"], club_queens=[0, 2])
    assert playable(play(match, "AH")) == {"TH", "9C"}


def test_teams_are_hidden_until_shown():
    match = table(announcements=True)
    assert seen(match, 1)["parties"] == ["?", "re", "?", "?"]
    act(play(match, "QC"), 3, "announce", call="kontra")
    assert match.summary()["parties"] == ["re", "?", "?", "kontra"]
    impossible(match, "each QC", club_queens=[])
    impossible(match, "has a declarer", declarer=1)
    impossible(match, "spouse", spouse=1)


@pytest.mark.parametrize("nines", [True, False])
def test_announcements_have_their_time(nines):
    match = play_cards(table(announcements=True, nines=nines), 4)
    refuses(match, "announcements", "announce", "not of the party", seat=0, call="kontra")
    act(match, 0, "announce", call="re")
    refuses(match, "announcements", "announce", "already", seat=1, call="re")
    play_cards(match, 4)
    act(match, 1, "announce", call="no_60")
    assert match.summary()["announced"] == {"re": ["re", "no_90", "no_60"], "kontra": []}
    play_cards(match, 8)
    refuses(match, "announcements", "announce", "needs", seat=2, call="no_30")
    act(match, 2, "announce", call="kontra")


def test_a_skipped_level_must_still_be_open():
    refuses(
        play_cards(table(announcements=True), 8),
        "announcements",
        "announce",
        "needs 11",
        seat=0,
        call="no_90",
    )


def married(**variant):
    match = table([MARRIED, "AC AC", "", ""], contracts=True, announcements=True, **variant)
    match.apply("declare", game="marriage")
    return match


def test_the_first_other_trick_winner_joins_a_marriage():
    match = passes(married(), 3)
    refuses(match, "marriage", "announce", seat=0, call="re")
    play_cards(play(play_cards(play(match, "TH"), 3), "9C AC"), 2)
    while data(match)["spouse"] is None:
        play_cards(match, 4)
    assert (data(match)["deciding_trick"], match.summary()["parties"].count("re")) == (2, 2)
    act(match, 0, "announce", call="re")


def test_a_marriage_that_takes_three_tricks_is_a_solo():
    match = play_cards(passes(married(), 3), 12)
    assert match.summary()["parties"] == ["re", "kontra", "kontra", "kontra"]


def test_the_first_solo_prevails():
    match = married()
    refuses(match, "marriage", "declare", game="marriage")
    each(match, "declare", "game", ["jacks", "hearts", "queens"])
    assert (match.summary()["game"], data(match)["declarer"]) == ("jacks", 1)
    assert playable(play(match, "QC")) >= {"AC"}
