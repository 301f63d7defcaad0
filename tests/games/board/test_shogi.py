import pytest

from tests.games.board.playing import ending, moves_of, play, start, with_position
from tests.support import assert_impossible, offered, refused, with_data

BARE = "4k4/9/9/9/9/9/9/9/4K4"
SHUFFLE = "2h3h 8b7b 3h2h 7b8b "


def shogi(moves="", sfen=None, handicap=None, **options):
    return start("shogi", moves, options, sfen=sfen, handicap=handicap)


@pytest.mark.parametrize(
    ("sfen", "moves", "law", "saying"),
    [
        (None, "3c3d", "own_piece", "Black has no piece on 3c"),
        (None, "S7g-7f", "own_piece", "no silver on 7g"),
        (None, "+7776GI", "own_piece", "no silver on 7g"),
        (None, "-3334FU", "own_piece", "Black's turn"),
        (None, "7g7e", "movement", "pawn on 7g cannot reach 7e"),
        (None, "8h5e", "clear_path", ""),
        (None, "8i7g", "capture", ""),
        (None, "7g7f+", "promotion", ""),
        (None, "+7776TO", "promotion", ""),
        ("4k4/9/G8/9/9/9/9/9/4K4 b -", "9c9b+", "promotion", "gold"),
        ("4k4/9/+P8/9/9/9/9/9/4K4 b -", "9c9b+", "promotion", "promoted pawn"),
        (f"{BARE} b S", "S*1b+", "promotion", ""),
        (f"{BARE} b S", "+0012NG", "promotion", ""),
        ("4k4/P8/9/9/9/9/9/9/4K4 b -", "9b9a", "immobile_piece", ""),
        ("4k4/9/9/N8/9/9/9/9/4K4 b -", "9d8b", "immobile_piece", ""),
        (f"{BARE} b L", "L*1a", "immobile_piece", ""),
        (f"{BARE} w n", "N*1h", "immobile_piece", ""),
        (f"{BARE} b p", "P*1e", "drop", "no pawn in hand"),
        (f"{BARE} b G", "G*5a", "drop", "occupied"),
        ("4k4/9/9/9/9/9/P8/9/4K4 b P", "P*9e", "two_pawns", "file 9"),
        ("8k/9/6NG1/9/9/9/9/9/4K4 b P 1", "P*1b", "pawn_drop_mate", ""),
        ("5R1gk/9/7G1/9/9/9/9/9/4K4 b P", "P*1b", "pawn_drop_mate", ""),
        ("4k4/4r4/9/9/9/9/9/4G4/4K4 b -", "5h4h", "king_safety", ""),
        ("4k4/4r4/9/9/9/9/9/9/4K4 b G", "G*1e", "king_safety", ""),
        (None, "e2e4", "notation", ""),
    ],
)
def test_an_illegal_move_cites_its_law(sfen, moves, law, saying):
    with refused(law, saying=saying):
        shogi(moves, sfen)


@pytest.mark.parametrize(
    ("piece", "targets"),
    [
        ("P", "5d"),
        ("N", "4c 6c"),
        ("L", "5d 5c 5b 5a"),
        ("S", "4d 5d 6d 4f 6f"),
        *((gold, "4d 5d 6d 4e 6e 5f") for gold in ("G", "+P", "+L", "+N", "+S")),
    ],
)
def test_how_the_small_pieces_move(piece, targets):
    match = shogi(sfen=f"k8/9/9/9/4{piece}4/9/9/9/8K b -")
    assert {move[2:4] for move in moves_of(match, "5e")} == set(targets.split())


@pytest.mark.parametrize("piece", ["+R", "+B"])
def test_a_promoted_rook_or_bishop_gains_four_steps(piece):
    assert len(moves_of(shogi(sfen=f"1k7/9/9/9/4{piece}4/9/9/9/7K1 b -"), "5e")) == 20


@pytest.mark.parametrize(
    "moves", ["7g7f 3c3d 8h2b+ 3a2b", "+7776FU -3334FU +8822UM -3122GI", "P7g-7f 3C3D B8hx2b+ S3ax2b"]
)
def test_a_captive_joins_the_hand_unpromoted(moves):
    assert (
        shogi(moves).summary()["sfen"] == "lnsgkg1nl/1r5s1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/7R1/LNSGKGSNL b Bb 5"
    )


def test_promotion_is_optional_on_leaving_the_zone():
    assert {"9c8d", "9c8d+"} <= moves_of(shogi(sfen="4k4/9/S8/9/9/9/9/9/4K4 b -"))


def test_a_promoted_pawn_leaves_its_file_open():
    assert "P*9e" in moves_of(shogi(sfen="4k4/9/9/9/9/9/+P8/9/4K4 b P"))


def test_a_dropped_pawn_may_check():
    assert shogi("P*1b", "8k/9/7G1/9/9/9/9/9/4K4 b P 1").summary()["check"]


@pytest.mark.parametrize(
    ("sfen", "moves", "expected"),
    [
        ("8k/9/6NGP/9/9/9/9/9/4K4 b -", "1c1b", (["ann"], "checkmate")),
        ("8k/9/6NG1/9/9/9/9/9/4K4 b L", "L*1b", (["ann"], "checkmate")),
        ("8k/9/6NG1/9/9/9/9/9/4K4 b -", "5i5h", (["ann"], "checkmate")),
        ("8k/9/6NG1/9/9/9/9/9/4K4 b p", "5i5h", None),
        (None, SHUFFLE * 2, None),
        (None, SHUFFLE * 3, ([], "repetition")),
        ("8k/9/9/9/7R1/9/9/9/4K4 b -", "2e1e 1a2a 1e2e 2a1a " * 3, (["bob"], "perpetual_check")),
        ("8k/9/9/9/8R/9/9/9/4K4 w -", "1a2a 1e2e 2a1a 2e1e " * 3, (["bob"], "perpetual_check")),
        (
            "8k/9/9/9/7R1/9/9/9/4K4 b -",
            "2e3e 1a1b 3e2e 1b1a " + "2e1e 1a2a 1e2e 2a1a " * 2,
            ([], "repetition"),
        ),
    ],
)
def test_how_a_game_ends(sfen, moves, expected):
    assert ending(shogi(moves, sfen)) == expected


@pytest.mark.parametrize(
    ("handicap", "ranks"),
    [
        ("lance", "lnsgkgsn1/1r5b1"),
        ("bishop", "lnsgkgsnl/1r7"),
        ("rook", "lnsgkgsnl/7b1"),
        ("rook_lance", "lnsgkgsn1/7b1"),
        ("two_piece", "lnsgkgsnl/9"),
        ("four_piece", "1nsgkgsn1/9"),
        ("six_piece", "2sgkgs2/9"),
        ("ten_piece", "4k4/9"),
    ],
)
def test_in_a_handicap_game_white_begins_and_keeps_the_points(handicap, ranks):
    summary = shogi(handicap=handicap).summary()
    assert summary["sfen"] == f"{ranks}/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1"
    assert summary["points"] == shogi().summary()["points"] == [27, 27]


def entered(hands, handicap=None):
    return shogi(sfen=f"9/4K4/9/9/9/9/9/4k4/9 b {hands}", handicap=handicap)


@pytest.mark.parametrize(
    ("hands", "handicap", "winners"),
    [
        ("RB2G2S2N2L12Prb2g2s2n2l6p", None, []),
        ("RB2G2S2N2L13Prb2g2s2n2l5p", None, ["ann"]),
        ("RB2G2S2N2L5Prb2g2s2n2l13p", None, ["bob"]),
        ("RB2G2S2N2L9P2g2s2n2l9p", "two_piece", []),
    ],
)
def test_an_agreed_count_needs_24(hands, handicap, winners):
    match = entered(hands, handicap)
    match.apply("offer_impasse", actor="bob")
    match.apply("accept_impasse", actor="ann")
    assert ending(match) == (winners, "impasse")
    assert sum(entry["score"] for entry in match.outcome()["placements"]) == 54


def test_a_count_needs_both_kings_and_both_players():
    with refused("impasse", saying="Black's king"):
        shogi().apply("offer_impasse")

    match = entered("-")
    match.apply("offer_impasse", actor="ann")
    for action in ("accept_impasse", "offer_impasse"):
        with refused("impasse"):
            match.apply(action, actor="ann")
    assert "accept_impasse" in offered(play(match, "5b5a"), "bob")
    assert "accept_impasse" not in offered(play(match, "5h5i"), "bob")


def declaration(rule, sfen):
    match = shogi(sfen=sfen, impasse=rule)
    match.apply("declare_impasse")
    winners, law = ending(match)
    assert law == "declaration"
    return winners


@pytest.mark.parametrize(
    ("rule", "points", "black", "white"),
    [
        ("declare_24", 31, ["ann"], ["bob"]),
        ("declare_24", 30, [], []),
        ("declare_24", 24, [], []),
        ("declare_24", 23, ["bob"], ["ann"]),
        ("declare_27", 28, ["ann"], ["bob"]),
        ("declare_27", 27, ["bob"], ["bob"]),
        ("declare_27", 26, ["bob"], ["ann"]),
    ],
)
def test_a_declaration_counts_the_zone_and_the_hand(rule, points, black, white):
    pawns = points - 18
    assert declaration(rule, f"GGGGKSSSS/R7B/9/9/9/9/9/4k4/R8 b {pawns}P") == black
    assert declaration(rule, f"r8/4K4/9/9/9/9/9/r7b/ggggkssss w {pawns}p") == white


@pytest.mark.parametrize(
    "board",
    ["GGGGKSSS1/R7B/9/9/9/9/9/4k4/9", "GGGGKSSSS/R7B/4r4/9/9/9/9/4k4/9", "GGGG+LSSSS/R7B/9/K8/9/9/9/4k4/9"],
)
def test_a_declaration_fails_with_nine_pieces_in_check_or_from_outside(board):
    assert declaration("declare_27", f"{board} b 18P") == ["bob"]


def test_declaring_needs_the_option():
    with refused("declaration"):
        entered("-").apply("declare_impasse")


@pytest.mark.parametrize(
    ("sfen", "saying"),
    [
        ("9/9/9/9/9/9/9/9/4K4 b -", "White has 0 kings"),
        (f"{BARE} b 2Rr", "only 2 rooks"),
        (f"{BARE} b K", "in hand"),
        ("P3k4/9/9/9/9/9/9/9/4K4 b -", "never move"),
        ("4k4/P8/P8/9/9/9/9/9/4K4 b -", "two unpromoted pawns"),
        ("4k4/4G4/9/9/9/9/9/9/4K4 b -", "White is in check"),
        ("4k4/T8/9/9/9/9/9/9/4K4 b -", "not a piece"),
        ("4k4/+G8/9/9/9/9/9/9/4K4 b -", "not a piece"),
    ],
)
def test_an_impossible_start_is_refused(sfen, saying):
    with refused("start_position", saying=saying):
        shogi(sfen=sfen)


def test_a_setup_names_something():
    with refused("start_position"):
        shogi().apply("setup")


def test_states_that_cannot_be():
    assert_impossible(with_data(shogi(), handicap="rook"), "only 2 rooks")
    assert_impossible(with_data(shogi(), counted="agreement"))
    assert_impossible(with_data(shogi(), counted="declaration"))
    assert_impossible(with_data(shogi(SHUFFLE * 3), counted="agreement"), "had ended")
    assert_impossible(with_position(shogi(), hands="\n"))
