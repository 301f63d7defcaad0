"""What every event for a field shares, shown on the 100 metres."""

import pytest

from tests.sports.race.desk import A, B, C, D, Desk
from tests.support import assert_impossible, law_of, offered, places, refused


def test_a_sheet_alone_is_a_complete_event():
    race = Desk("S110", 4).times("10.00", "9.90", "dnf", "dns")
    assert race.summary["provisional"]
    assert race.outcome["status"] == "ongoing"
    assert race.winners() == ["B"]
    assert places(race.match) == {"B": 1, "A": 2, "C": None, "D": None}
    assert race.outcome["placements"][0]["score"] == 9900
    assert not race.summary["provisional"]
    with refused("game_over"):
        race.disqualify(B)


def test_confirming_needs_everyone():
    race = Desk("S110", 9).times("10.00")
    assert "confirm" not in offered(race.match)
    with refused("confirmation", saying="B, C, D, E, F and 3 more"):
        race.confirm()


def test_nobody_wins_if_nobody_is_placed():
    assert Desk("S110", 2).times("dnf", "dsq").winners() == []


def test_an_abandoned_event_has_no_result():
    race = Desk("S110", 2).times("10.00").abandon()
    assert (race.outcome["result_kind"], law_of(race.match)) == ("no_contest", "abandonment")


def test_an_open_protest_holds_the_result():
    race = Desk("S110", 2).times("10.00", "10.10").protest(A)
    assert race.awaits == ("awaiting_adjudication", "a ruling on the protest concerning A")
    for action in (race.confirm, lambda: race.protest(A), lambda: race.ruling(B, upheld=True)):
        with refused("protest"):
            action()
    assert race.ruling(A, upheld=True).winners() == ["A"]


def test_only_a_disqualification_replaces_a_status():
    race = Desk("S110", 3).times("dnf", "10.00", "dns")
    for player, code in [(A, "dns"), (B, "dns"), (C, "dnf"), (B, "mp")]:
        with refused("status"):
            race.status(player, code=code)
    for player in (A, C):
        with refused("status"):
            race.finish(player, time_ms="11.00")
    assert race.status(A, code="dsq", reason="TR 17.3").row(A)["reason"] == "TR 17.3"


def test_those_behind_a_disqualified_player_move_up():
    race = Desk("S110", 4).times("9.90", "10.00", "10.00", "10.10").disqualify(A)
    assert race.board == ["1 B 10.00", "1 C 10.00", "3 D 10.10", "A dsq"]
    assert race.row(A)["time"] == "9.90"
    for action in (race.disqualify, race.false_start):
        with refused("disqualification"):
            action(A)


def test_each_category_is_also_ranked_alone():
    race = Desk("S110", 4)
    for player, category in [(A, "senior"), (B, "junior"), (C, "senior"), (D, "junior")]:
        race.start_list(player, category=category, team="Harriers")
    race.times("10.00", "10.10", "10.20", "dnf")
    assert race.column("category_place") == [1, 1, 2, None]
    assert race.row(A)["team"] == "Harriers"


def test_deleting_a_card_undoes_its_exclusion():
    race = Desk("S110", 2).times("10.00", "10.10").card(A, kind="yellow").card(A, kind="yellow")
    assert race.board == ["1 B 10.10", "A dsq"]
    race.match.amend(3)
    assert race.board == ["1 A 10.00", "2 B 10.10"]


def test_cards_are_bounded():
    race = Desk("S110", 1)
    for _ in range(20):
        race.card(A, kind="green")
    with refused("cards"):
        race.card(A, kind="green")


@pytest.mark.parametrize(
    ("change", "saying"),
    [
        (("entrants", A, "status", "lap"), "does not know"),
        (("entrants", A, "cards", ["blue"]), "does not show"),
        (("entrants", A, "cards", ["red"]), "should have ended"),
        (("stage", "confirmed"), "neither a result nor a status"),
    ],
)
def test_impossible_fields(change, saying):
    assert_impossible(Desk("S110", 2).times("10.00").state_with(*change), saying)
