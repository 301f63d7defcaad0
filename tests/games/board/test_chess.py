import pytest

from tests.games.board.playing import ending, moves_of, play, start, with_position
from tests.support import assert_impossible, listed, offered, refused, with_data

CASTLES = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"
SHUFFLE = "Nf3 Nf6 Ng1 Ng8 "


def chess(moves="", fen=None, **options):
    return start("chess", moves, options, fen=fen)


def fen_of(match, fields=4):
    return " ".join(match.summary()["fen"].split()[:fields])


@pytest.mark.parametrize(
    ("fen", "moves", "law", "saying"),
    [
        (None, "e7e5", "own_piece", "White has no piece on e7"),
        (None, "Ncf3", "own_piece", "no knight on the c-file"),
        (None, "N4f3", "own_piece", "no knight on rank 4"),
        (None, "Nb2c4", "own_piece", "no knight on b2"),
        (CASTLES, "Qd1", "own_piece", "White has no queen"),
        (None, "e5", "pawn_move", "the white pawn on e2 cannot reach e5"),
        (None, "exd3", "pawn_move", ""),
        (None, "e4 e5 e4e5", "pawn_move", ""),
        (None, "e3 a6 e5", "pawn_move", ""),
        (None, "Nf3 a6 f4", "clear_path", "blocked"),
        (None, "Bc4", "clear_path", "bishop on f1"),
        (None, "Nd2", "capture", "knight on b1"),
        (None, "Ng3", "knight_move", ""),
        (None, "c1c3", "bishop_move", ""),
        (None, "a1b3", "rook_move", ""),
        (None, "Qe3", "queen_move", ""),
        (None, "Ke3", "king_move", ""),
        (None, "e4 f5 Qh5+ a6", "king_safety", "Black in check"),
        ("8/8/8/3k4/8/3K4/P7/8 w - -", "Kd4", "king_safety", ""),
        (None, "e4 a6 e5 d5 a3 a5 exd6", "en_passant", ""),
        ("4k3/2p5/8/KP5r/8/8/8/8 b - -", "c5 bxc6", "en_passant", ""),
        ("4k3/P7/8/8/8/8/8/4K3 w - -", "a8", "promotion", "must name"),
        ("4k3/P7/8/8/8/8/8/4K3 w - -", "a7a8k", "promotion", "must name"),
        (None, "e4=Q", "promotion", "last rank"),
        (CASTLES, "a1a8q", "promotion", "last rank"),
        (None, "O-O", "castling_path", "f1 is occupied"),
        ("4k3/8/8/8/8/8/8/RN2K3 w Q -", "e1c1", "castling_path", "b1 is occupied"),
        (CASTLES, "Rh2 Rh7 Rh1 Rh8 O-O", "castling_right", "kingside"),
        (CASTLES, "Ke2 Ke7 Ke1 Ke8 O-O-O", "castling_right", "queenside"),
        ("4k3/8/8/8/8/8/6b1/R3K2R b KQ -", "Bxh1 O-O", "castling_right", ""),
        ("4k3/4r3/8/8/8/8/8/4K2R w K -", "O-O", "castling_safety", "e1 is attacked"),
        ("4kr2/8/8/8/8/8/8/4K2R w K -", "O-O", "castling_safety", "f1 is attacked"),
        ("4k1r1/8/8/8/8/8/8/4K2R w K -", "O-O", "castling_safety", "g1 is attacked"),
        (None, "d4 e6 Nd2 Bb4 Ndf3", "king_safety", "knight on d2"),
        (None, "d4 e6 Nd2 Be7 Nf3", "notation", "more than one knight"),
        (None, "--", "notation", "not a chess move"),
        (None, "e4" * 20, "notation", ""),
    ],
)
def test_an_illegal_move_cites_its_law(fen, moves, law, saying):
    *legal, last = moves.split()
    match = chess(" ".join(legal), fen)
    before = match.state
    with refused(law, saying=saying):
        match.apply("move", move=last)
    assert match.state == before


@pytest.mark.parametrize("written", ["Nf3", "Ngf3", "N1f3", "Ng1-f3", "g1f3", "G1F3", "nf3", "♘f3", "Nf3!?"])
def test_a_pinned_knight_makes_no_move_ambiguous_however_it_is_written(written):
    assert (
        fen_of(chess(f"d4 e6 Nd2 Bb4 {written}"), 1) == "rnbqk1nr/pppp1ppp/4p3/8/1b1P4/5N2/PPPNPPPP/R1BQKB1R"
    )


def test_a_move_out_of_turn():
    with refused("in_turn"):
        chess().apply("move", move="e4", actor="bob")


@pytest.mark.parametrize("written", ["O-O", "0-0", "o-o", "e1g1", "e1h1", "O-O+"])
def test_castling(written):
    assert chess(written, CASTLES).summary()["fen"] == "r3k2r/8/8/8/8/8/8/R4RK1 b kq - 1 1"


def test_queenside_castling_is_legal_with_b1_attacked():
    assert "e1c1" in moves_of(chess(fen="1r2k3/8/8/8/8/8/8/R3K3 w Q -"))


@pytest.mark.parametrize("written", ["exd6", "ed6", "e5d6", "exd6e.p."])
def test_en_passant(written):
    match = chess("e4 a6 e5 d5")
    assert fen_of(match).endswith("d6")
    assert fen_of(play(match, written), 1) == "rnbqkbnr/1pp1pppp/p2P4/8/8/8/PPPP1PPP/RNBQKBNR"


def test_promotion_is_a_choice_of_four():
    fen = "4k3/P7/8/8/8/8/7P/4K3 w - -"
    assert moves_of(chess(fen=fen), "a7") == {"a7a8q", "a7a8r", "a7a8b", "a7a8n"}
    assert {fen_of(chess(each, fen), 1) for each in ("a8=N", "a8N", "a7a8n", "a8(N)")} == {
        "N3k3/8/8/8/8/8/7P/4K3"
    }


@pytest.mark.parametrize(
    ("fen", "moves", "expected"),
    [
        (None, "f3 e5 g4 Qh4", (["bob"], "checkmate")),
        ("7k/8/6K1/8/8/8/8/5Q2 w - -", "Qf7", ([], "stalemate")),
        ("4k3/8/8/8/8/8/4r3/4K3 w - -", "Kxe2", ([], "dead_position")),
        ("4k3/8/8/8/8/8/4N3/4K3 w - -", "", ([], "dead_position")),
        ("4k3/3b4/8/8/8/8/4B3/4K3 w - - 0 1", "", ([], "dead_position")),
        ("4k3/4b3/8/8/8/8/4B3/4K3 w - - 0 1", "", None),
        ("4k3/8/8/8/8/8/3NN3/4K3 w - -", "", None),
        ("4k3/4n3/8/8/8/8/4N3/4K3 w - -", "", None),
        (None, SHUFFLE * 3, None),
        (None, SHUFFLE * 4, ([], "fivefold_repetition")),
        ("7k/8/6K1/8/8/8/8/R7 w - - 148 90", "Ra2", None),
        ("7k/8/6K1/8/8/8/8/R7 w - - 149 90", "Ra2", ([], "seventy_five_moves")),
        ("7k/8/6K1/8/8/8/8/R7 w - - 149 90", "Ra8", (["ann"], "checkmate")),
    ],
)
def test_how_a_game_ends(fen, moves, expected):
    match = chess(moves, fen)
    assert ending(match) == expected
    if expected:
        for move in ("Kd1", "Kg8", "e4"):
            with refused("game_over"):
                match.apply("move", move=move)


def test_a_double_step_that_allows_no_capture_does_not_change_the_position():
    match = chess("d4 d5 Nf3 Nf6 Ng1 Ng8 Nc3 Nc6 Nb1 Nb8")
    assert {} in listed(match, "claim_draw")
    match.apply("claim_draw")
    assert ending(match) == ([], "threefold_repetition")


@pytest.mark.parametrize(
    "moves", ["Nf3 Nf6 Rg1 Rg8 Rh1 Rh8 Ng5 Ng4 Nf3 Nf6", "e4 a6 e5 d5 Nf3 Nc6 Ng1 Nb8 Nf3 Nc6 Ng1 Nb8"]
)
def test_castling_rights_and_a_legal_en_passant_do(moves):
    match = chess(moves)
    assert match.summary()["occurrences"] == 2
    with refused("draw_claim", saying="twice"):
        match.apply("claim_draw")


def test_a_claim_may_name_the_move_that_brings_the_repetition():
    match = chess(SHUFFLE + "Nf3 Nf6 Ng1")
    assert listed(match, "claim_draw") == [{"move": "f6g8"}]
    with refused("draw_claim"):
        match.apply("claim_draw", move="Nc6")
    with refused("in_turn"):
        match.apply("claim_draw", move="Ng8", actor="ann")
    match.apply("claim_draw", move="Ng8")
    assert ending(match) == ([], "threefold_repetition")


def test_the_fifty_move_claim():
    match = chess(fen="7k/8/8/8/8/8/P7/K7 w - - 99 90")
    assert {claim["move"] for claim in listed(match, "claim_draw")} == {"a1b1", "a1b2"}
    assert ending(play(match, "Kb1")) is None
    match.apply("claim_draw")
    assert ending(match) == ([], "fifty_moves")
    assert "claim_draw" not in offered(chess("e4"))


def test_automatic_claims():
    assert ending(chess(SHUFFLE * 2, draw_claims="automatic")) == ([], "threefold_repetition")
    assert ending(chess("Kb1", "7k/8/8/8/8/8/P7/K7 w - - 99 90", draw_claims="automatic")) == (
        [],
        "fifty_moves",
    )


@pytest.mark.parametrize(
    ("board", "can_mate"),
    [
        ("4k3/8/8/8/8/8/P7/4K3", False),
        ("4k1n1/8/8/8/8/8/Q7/4K3", False),
        ("4k1n1/8/8/8/8/8/R7/4K3", True),
        ("4k1n1/8/8/8/8/8/P7/4K3", True),
        ("2b1k3/8/8/8/8/8/RQ6/4KB2", False),
        ("2b1k3/8/8/8/8/8/R7/2B1K3", True),
        ("2b1k3/8/8/8/8/8/N7/4K3", True),
        ("2b1k3/8/8/8/8/8/P7/4K3", True),
    ],
)
@pytest.mark.parametrize("action", [("resign", {}), ("forfeit", {"player": 0, "reason": "time"})])
def test_giving_up_draws_if_the_opponent_cannot_mate(board, can_mate, action):
    match = chess(fen=f"{board} w - -")
    match.apply(action[0], **action[1])
    assert ending(match)[0] == ["bob"] if can_mate else ending(match) == ([], "mating_material")


def test_a_walkover_loses_even_to_a_bare_king():
    match = chess(fen="4k3/8/8/8/8/8/P7/4K3 w - -")
    match.apply("forfeit", player=0, reason="walkover")
    assert ending(match) == (["bob"], "forfeit")


@pytest.mark.parametrize(("number", "rank"), [(0, "BBQNNRKR"), (518, "RNBQKBNR"), (959, "RKRNNQBB")])
def test_the_numbered_arrays(number, rank):
    match = chess(chess960=True)
    match.apply("setup", number=number)
    assert fen_of(match) == f"{rank.lower()}/pppppppp/8/8/8/8/PPPPPPPP/{rank} w KQkq -"


@pytest.mark.parametrize(
    ("rank", "rights", "move", "after"),
    [("5KR1", "K", "f1g1", "5RK1"), ("6KR", "H", "O-O", "5RK1"), ("RK6", "A", "b1a1", "2KR4")],
)
def test_chess960_castling_ends_on_the_usual_squares(rank, rights, move, after):
    assert fen_of(chess(move, f"4k3/8/8/8/8/8/8/{rank} w {rights} -", chess960=True)).endswith(
        f"{after} b - -"
    )


def test_a_chess960_rook_may_not_uncover_its_king_by_castling():
    with refused("castling_safety", saying="c1"):
        chess("O-O-O", "4k3/8/8/8/8/8/8/rR2K3 w B -", chess960=True)


def test_an_inner_rooks_right_is_spelled_by_its_file():
    assert fen_of(chess(fen="4k3/8/8/8/8/8/8/RR2K2R w HB -", chess960=True)).endswith("w KB -")


@pytest.mark.parametrize(
    ("fen", "saying"),
    [
        ("8/8/8/8/8/8/8/4K3 w", "Black has 0 kings"),
        ("4k3/8/8/8/8/QQ6/PPPPPPPP/4K3 w", "more pieces"),
        ("4k2P/8/8/8/8/8/8/4K3 w", "last rank"),
        ("4k3/4R3/8/8/8/8/8/4K3 w", "Black is in check"),
        ("4k3/8/8/8/8/8/8/4K3 w K", "no rook"),
        ("4k3/8/8/8/8/8/8/4K3 w H", "has moved"),
        ("4k3/8/8/8/8/8/8/3K3R w K", "only in Chess960"),
        ("4k3/8/8/8/8/8/8/4K2R w X", "castling rights"),
        ("4k3/8/8/8/8/8/8/4K2R w - e6", "no pawn has just passed"),
        ("4k3/8/8/8/8/8/8/4K2R w - e3", "en passant square"),
        ("4k3/8/8/8/8/8/8/4K2R w - - -1 1", "count of moves"),
        ("4k3/8/8/8/8/8/8/4K2R x", "side to move"),
        ("4k3/8/8/8/8/8/8/4K2R", "fields"),
        ("4k3/8/8/8/8/8/4K2R w", "8 ranks"),
        ("4k4/8/8/8/8/8/8/4K2R w", "9 squares"),
        ("4k3/8/8/8/8/8/8/4K2X w", "not a piece"),
    ],
)
def test_an_impossible_start_is_refused(fen, saying):
    with refused("start_position", saying=saying):
        chess(fen=fen)


@pytest.mark.parametrize("params", [{}, {"number": 3}, {"number": 3, "fen": CASTLES}, {"number": 960}])
def test_a_setup_needs_one_position_that_the_table_allows(params):
    with refused("start_position"):
        chess().apply("setup", **params)


def test_states_that_cannot_be():
    assert_impossible(with_position(chess("e4"), en_passant="e3"), "no pawn can capture")
    assert_impossible(with_position(chess(), castling="HH"), "one wing")
    assert_impossible(with_position(chess("Nf3"), quiet_plies=0), "ledger")
    assert_impossible(with_data(chess(), claimed=True), "without grounds")
