from pytest import approx

from webapp.rankings.glicko import Glicko, idle, rated


def test_the_worked_example_in_glickmans_paper():
    games = [(Glicko(1400, 30), 1), (Glicko(1550, 100), 0), (Glicko(1700, 300), 0)]
    after = rated(Glicko(1500, 200, 0.06), games, tau=0.5)
    # The paper rounds as it goes.
    assert after == (approx(1464.06, abs=0.01), approx(151.52, abs=0.01), approx(0.05999, abs=0.00001))


def test_a_draw_between_newcomers_only_narrows_the_deviation():
    after = rated(Glicko(), [(Glicko(), 0.5)])
    assert (Glicko(), after.rating) == ((1500, 500, 0.09), 1500) and after.deviation < 500


def test_a_great_upset_raises_the_volatility():
    assert rated(Glicko(1000, 50), [(Glicko(2500, 50), 1)]).volatility > 0.09


def test_idle_periods_widen_only_the_deviation():
    assert idle(Glicko(1700, 200, 0.06), 1) == (1700, approx(200.27, abs=0.01), 0.06)  # the paper's step 6
    assert idle(Glicko(1700, 50), 4) == approx(idle(idle(Glicko(1700, 50), 3), 1))


def test_nobody_is_less_known_than_a_newcomer():
    assert idle(Glicko(1700, 499), 1_000).deviation == 500
