from ruleatlas import display
from tests.sports.combat import sheets as combat
from tests.sports.net import sheets as net

A, B, C = 0, 1, 2


def lines(match):
    return [" ".join(line.split()) for line in display.as_text(display.scene_of(match)).splitlines()]


def test_a_master_scorecard():
    bout = combat.start("mma").penalties(A).cards(1, *[(10, 9)] * 3).cards(2, (10, 9), (9, 10), (10, 9))
    shown = lines(bout.cards(3, (10, 9), (9, 10), (10, 9)))
    assert {"2 10–9 9–10 10–9", "Total 29–27 27–29 29–27", "A wins: split decision"} <= set(shown)


def test_a_finish_has_its_round_and_time():
    bout = combat.start("boxing").then("stop", method="tko", winner=B, round=4, clock_ms=71_000)
    assert "B wins: TKO · R4 1:11" in lines(bout)


def test_golden_score():
    bout = combat.start("judo").penalties(B).bell().then("clock", clock_ms=65_000)
    assert {"B 0 0 1 0", "Golden score · 1:05"} <= set(lines(bout))


def test_a_pool_sheet():
    pool = combat.start("fencing", "ABC", format="pool").then("bout", players=[B, A], score=[3, 5])
    assert {"1 A ■ V5 1 5 3 2 1", "2 B D3 ■ 0 3 5 -2 3"} <= set(lines(pool))


def test_kendo_marks():
    assert "A M ▲ 1" in lines(combat.start("kendo").scores(A, "men").penalties(A))


def test_a_volleyball_rotation():
    match = net.start("volleyball")
    match.apply("lineup", side=B, members=list("123456"))
    assert {"Front 5 4 3", "Back 6 1 2"} <= set(lines(net.play(match, "B")))


def test_pickleball_shows_the_call():
    assert "0-0-2" in lines(net.start("pickleball", doubles=True))


def test_a_retirement_is_announced():
    match = net.games(net.start("tennis"), "AAB")
    match.apply("forfeit", side=A, reason="retirement")
    assert "Retirement · 2-1" in lines(match)
