from random import Random

import pytest

import ruleatlas
from tests.games.scripts import act, seated, seen_by, turn
from tests.support import assert_impossible, law_of, listed, offered, refused, with_data

# Rock, Paper, Scissors


def thrown(*rounds, **options):
    match = seated("V001", **options)
    for hands in rounds:
        for seat, hand in enumerate(hands.split()):
            act(match, seat, "choose_hand", hand=hand)
    return match


@pytest.mark.parametrize("hands", ["rock scissors", "scissors paper", "paper rock"])
def test_a_tie_is_replayed_until_a_hand_wins(hands):
    assert thrown("rock rock", hands).outcome()["winners"] == ["p0"]


def test_counted_ties_score_for_both():
    match = thrown("rock rock", "rock scissors", "scissors rock", best_of=3, no_ties=False)
    assert (match.summary()["score"], match.outcome()["result_kind"]) == ([2, 2], "tie")


def test_every_round_is_played_and_their_number_is_odd():
    assert not thrown("paper rock", "paper rock", best_of=3).is_over
    with pytest.raises(ruleatlas.RuleError, match="odd"):
        thrown(best_of=2)


def test_a_sealed_throw_may_be_changed():
    match = act(thrown("rock"), 0, "choose_hand", hand="scissors")
    assert (seen_by(match, 1)["hands"], turn(match)) == (["?", None], [1])
    for changes in ({"hands": ["rock", "rock"]}, {"ties": 1}, {"wins": [1, 0]}):
        assert_impossible(with_data(match, **changes))
    assert act(match, 1, "choose_hand", hand="paper").outcome()["winners"] == ["p0"]


# Mafia

PLAIN = ["mafia", "mafia", "town", "town", "town", "town"]
SPECIAL = ["mafia", "mafia", "detective", "doctor", "town", "town", "town"]


def village(roles=PLAIN, **options):
    match = seated("G088", len(roles), roles="both" if roles is SPECIAL else "none", **options)
    match.apply("deal", roles=roles)
    return match


def voted(match, votes):
    for seat, target in votes.items():
        act(match, seat, "vote", player=target)
    match.apply("close_day")
    return match.summary()["living"]


def night(match, kill, investigate, protect):
    act(act(match, 1, "kill", player=kill), 2, "investigate", player=investigate)
    return act(match, 3, "protect", player=protect)


def test_mafia_win_on_drawing_level():
    match = act(village(), 1, "kill", player=5)
    assert (match.summary()["majority"], match.summary()["roles"]) == (3, ["?"] * 5 + ["town"])
    voted(match, {0: 2, 1: 2, 2: 2})
    assert (match.outcome()["winners"], seen_by(match, None)["roles"]) == (["p0", "p1"], PLAIN)


def test_a_dead_member_does_not_learn_when_the_mafia_have_chosen():
    match = village(SPECIAL, start="day")
    voted(match, dict.fromkeys(range(4), 0))
    assert (match.awaited("p0"), match.awaited("p1")) == ([], ["p1"])


def test_an_open_day_has_no_votes_of_the_dead_and_none_eliminates_nobody():
    match = act(village(vote="plurality"), 0, "kill", player=5)
    assert match.summary()["day"] == 1
    assert_impossible(with_data(match, votes=[5, None, None, None, None, None]), "not open")
    assert_impossible(with_data(match, choices={"mafia": 2}), "not open")
    assert voted(match, {}) == [0, 1, 2, 3, 4]


def test_the_town_wins_with_its_dead():
    match = village(PLAIN[1:])
    voted(act(match, 0, "kill", player=4), {1: 0, 2: 0, 3: 0})
    assert (match.outcome()["winners"], law_of(match)) == (["p1", "p2", "p3", "p4"], "town_wins")


@pytest.mark.parametrize(
    ("vote", "votes", "living"),
    [("majority", {2: 0, 3: 0, 4: 0}, 6), ("plurality", {2: 0}, 5), ("plurality", {2: 0, 0: 2}, 6)],
)
def test_abstainers_count_towards_a_majority(vote, votes, living):
    assert len(voted(village(start="day", vote=vote), votes)) == living


def test_a_vote_may_change_until_the_last_is_cast():
    match = act(village(start="day"), 0, "vote", player=5)
    for seat in range(5):
        act(match, seat, "vote", player=1)
    assert act(match, 5, "abstain").summary()["deaths"] == [{"player": 1, "by": "day"}]


def test_the_dead_take_no_part():
    match = act(village(reveal_roles=False), 0, "kill", player=5)
    assert (offered(match, "p5"), seen_by(match, 5)["roles"], seen_by(match, 4)["roles"][5]) == (
        set(),
        ["?"] * 5 + ["town"],
        "?",
    )
    for seat, target in ((5, 0), (0, 5)):
        with refused("vote"):
            act(match, seat, "vote", player=target)


def test_the_night_does_not_tell_who_is_awaited():
    match = village(SPECIAL)
    assert [match.legal_actions(player)["constraints"]["to_act"] for player in ("p0", "p2", "p4")] == [
        ["p0", "p1"],
        ["p2"],
        [],
    ]
    with refused("in_turn", saying="it is not the turn of p4"):
        act(match, 4, "kill", player=0)
    for seat, kind, target, law in [
        (0, "kill", 1, "night"),
        (2, "kill", 4, "night"),
        (2, "investigate", 2, "detective"),
    ]:
        with refused(law):
            act(match, seat, kind, player=target)


def test_a_save_looks_like_no_kill_and_is_not_repeated():
    saved, spared = night(village(SPECIAL), 4, 0, 4), night(village(SPECIAL), None, 0, 4)
    assert [seen_by(saved, seat) for seat in range(2, 7)] == [seen_by(spared, seat) for seat in range(2, 7)]
    assert (seen_by(saved, 2)["findings"], seen_by(saved, 3)["findings"]) == (
        [{"player": 0, "mafia": True}],
        [],
    )
    voted(saved, {})
    with refused("doctor"):
        act(saved, 3, "protect", player=4)


def test_the_cast_must_fit():
    with refused("roles", saying="2 mafia, 4 town"):
        village(["mafia"] * 6)
    assert ruleatlas.get_game("G088", variant={"mafia": 3})["participants"]["min"] == 7
    for changes in ({"phase": "dealing"}, {"roles": None}, {"choices": {"mafia": 2}}):
        assert_impossible(with_data(village(), **changes))


# Hangman


def gallows(word, guesses="", players=2, **options):
    match = act(seated("G099", players, **options), 0, "set_word", word=word)
    for letter in guesses:
        match.apply("guess", letter=letter)
    return match


def test_a_guess_at_the_word_passes_the_turn_like_a_letter():
    match = gallows("banana", players=4, word_guesses=True)
    match.apply("guess_word", word="bandit")
    assert turn(match) == [2]


def test_banana():
    assert [gallows("Banana", guesses).summary()["pattern"] for guesses in ("a", "AEN")] == [
        "_A_A_A",
        "_ANANA",
    ]
    match = gallows("Banana", "AENTB", players=3)
    assert (match.outcome()["winners"], match.summary()["misses_left"]) == (["p1", "p2"], 4)


def test_the_sixth_miss_loses_and_shows_the_word():
    assert law_of(gallows("a", "BCDEFA")) == "revealed"
    assert (law_of(gallows("a", "BCDEFG")), seen_by(gallows("a", "BCDEFG"), 1)["word"]) == ("hanged", ["A"])


def test_guessers_take_turns_among_all_untried_letters():
    match = gallows("ab", "a", players=3)
    assert (turn(match), len(listed(match, "guess")), seen_by(match, 2)["word"]) == ([2], 25, ["A", "?"])
    for letter in ("A", "3", "bc", "é"):
        with refused("guess"):
            match.apply("guess", letter=letter)
    with refused("secret"):
        match.apply("set_word", word="other")
    assert_impossible(with_data(match, letters=list("CDEFGHI")))


@pytest.mark.parametrize(
    ("word", "phrases"), [("two words", False), ("café", False), ("a" * 65, False), ("1-2", True)]
)
def test_faulty_secrets(word, phrases):
    with refused("secret"):
        gallows(word, phrases=phrases)


def test_phrases_and_whole_word_guesses():
    match = gallows(" it’s  4-U ", phrases=True, word_guesses=True)
    summary = act(match, 1, "guess_word", word="its").summary()
    assert (summary["pattern"], summary["misses_left"]) == ("__'_ 4-_", 5)
    with refused("word_guess"):
        match.apply("guess_word", word="ITS")
    assert law_of(act(match, 1, "guess_word", word="IT'S 4-u")) == "revealed"


def test_other_alphabets():
    assert gallows("an\u0303oß", "Ñß", alphabet="anñosß").summary()["pattern"] == "_ñ_ß"
    with pytest.raises(ruleatlas.RuleError, match="different letters"):
        seated("G099", alphabet="abA")


def test_a_word_list_binds_the_setter():
    match = seated("G099")
    match.apply("setup", words=["cat", "Dog"])
    with refused("word_list"):
        match.apply("set_word", word="cow")
    assert act(match, 0, "set_word", word="dog").summary()["pattern"] == "___"


# Categories

SHEETS = {"City": ["Berlin", " berlin", "Bonn"], "Country": ["Brazil", "", "Bavaria"]}


def written(sheets=SHEETS, letter="B", **options):
    match = seated("G100", len(sheets["City"]), rounds=2, **options)
    match.apply("setup", categories=list(sheets))
    match.apply("start_round", letter=letter)
    for category, answers in sheets.items():
        for seat, answer in enumerate(answers):
            if answer:
                act(match, seat, "write", category=category, answer=answer)
    return match


@pytest.mark.parametrize(
    ("scoring", "totals"), [("20_10_5", [25, 5, 10]), ("10_5", [15, 5, 10]), ("unique_only", [1, 0, 1])]
)
def test_a_round_scores_once_every_verdict_is_in(scoring, totals):
    match = act(written(scoring=scoring), 2, "stop")
    for category, answer in [("city", "BERLIN"), ("City", "Bonn"), ("Country", "Brazil")]:
        match.apply("judge", category=category, answer=answer, valid=True)
    assert (match.summary()["score"], match.outcome()["status"]) == ([0, 0, 0], "awaiting_adjudication")
    match.apply("judge", category="Country", answer="Bavaria", valid=False)
    assert match.summary()["score"] == totals
    for letter in ("b", "7", "ab"):
        with refused("letter"):
            match.apply("start_round", letter=letter)


def test_the_highest_total_wins_after_the_last_round():
    match = act(written({"City": ["Bonn", ""]}), 0, "stop")
    match.apply("accept_remaining")
    assert not match.is_over

    match.apply("start_round", letter="C")
    match.apply("time_up")
    assert (match.summary()["score"], match.outcome()["winners"]) == ([20, 0], match.players[:1])


def test_sheets_are_private_and_only_a_full_one_stops():
    match = act(written(), 0, "erase", category="City")
    assert seen_by(match, 0)["sheets"][:2] == [{"Country": "Brazil"}, {"City": "?", "Country": "?"}]
    with refused("stop"):
        act(match, 0, "stop")
    with refused("stop"):
        act(written(stop="timer"), 0, "stop")
    with refused("writing"):
        act(match, 0, "write", category="City", answer="  ")
    with refused("categories"):
        act(match, 0, "write", category="River", answer="Bug")
    with refused("categories"):
        written({"City": ["", ""], "CITY ": []})


def test_verdicts_and_votes_are_held_to_the_sheets():
    match = act(written(judging="vote"), 0, "stop")
    with refused("vote"):
        act(match, 0, "vote", category="City", answer="Berlin", valid=True)
    with refused("categories"):
        match.apply("setup", categories=["Tree"])
    for changes in (
        {"letters": []},
        {"sheets": [{}, {}, {}]},
        {"sheets": [{"Tree": "Birch"}] * 3},
        {"answers": []},
    ):
        assert_impossible(with_data(match, **changes))


def test_accents_do_not_hide_the_letter_and_the_judge_may_merge():
    match = written({"City": ["Łódź", "Lodz", "Oslo"]}, "L")
    match.apply("time_up")
    with refused("judging"):
        match.apply("judge", category="City", answer="Oslo", valid=True)
    with refused("judging"):
        match.apply("merge", category="City", answer="Lodz", into="lodz")
    match.apply("merge", category="City", answer="Lodz", into="Łódź")
    match.apply("judge", category="City", answer="Łódź", valid=True)
    assert match.summary()["score"] == [5, 5, 0]


@pytest.mark.parametrize(("second_vote", "points"), [(True, 20), (False, 0)])
def test_an_answer_falls_to_more_than_half_of_the_others(second_vote, points):
    match = act(written({"City": ["Bern", "", ""]}, judging="vote"), 0, "stop")
    act(match, 1, "vote", category="City", answer="Bern", valid=False)
    with refused("vote"):
        match.apply("judge", category="City", answer="Bern", valid=True)
    assert (
        act(match, 2, "vote", category="City", answer="Bern", valid=second_vote).summary()["score"][0]
        == points
    )


def test_an_accented_letter_takes_plain_answers_too():
    match = written({"City": ["Evian", "Évry"]}, "É")
    match.apply("time_up")
    match.apply("accept_remaining")
    assert match.summary()["score"] == [10, 10]


def test_accepting_the_remaining_answers_keeps_the_rejections():
    match = act(written(), 2, "stop")
    match.apply("judge", category="Country", answer="Bavaria", valid=False)
    assert_impossible(with_data(match, sheets=[{"City": " ", "Country": "B"}] * 3), "blank")
    match.apply("accept_remaining")
    assert match.summary()["score"] == [25, 5, 10]


@pytest.mark.parametrize(("valid", "score"), [(True, [5, 5, 0, 0]), (False, [0, 0, 0, 0])])
def test_a_merge_drops_only_the_new_writers_votes(valid, score):
    match = act(written({"City": ["Bern", "Berne", "", ""]}, judging="vote"), 0, "stop")
    for seat, vote in ((1, not valid), (2, valid)):
        act(match, seat, "vote", category="City", answer="Bern", valid=vote)
    match.apply("merge", category="City", answer="Berne", into="Bern")
    assert turn(match) == [3]
    assert act(match, 3, "vote", category="City", answer="Bern", valid=False).summary()["score"] == score


def test_a_bot_fills_its_sheet_and_then_leaves_the_others_time():
    match, rng = written({"City": ["", ""], "River": []}), Random(0)
    for _ in range(2):
        match.apply(match.random_move("p1", rng) | {"actor": "p1"})
    assert (len(seen_by(match, 1)["sheets"][1]), match.random_move("p1", rng)) == (2, None)
