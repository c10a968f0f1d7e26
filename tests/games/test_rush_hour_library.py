import hashlib
from collections import Counter
from random import Random

from webapp.games.rush_hour import library
from webapp.games.rush_hour.generator import Recipe, generate, trim
from webapp.games.rush_hour.solver import solve, solve_all

CARDS = list(library.all_cards().values())


def series(name):
    return [card for card in CARDS if card.series == name]


def test_every_level_has_its_stated_length():
    routes = solve_all([card.level for card in CARDS], 10**6)
    assert [len(route) - 1 for route in routes] == [card.moves for card in CARDS]


def test_a_released_id_never_changes_its_board():
    released = {"gate": 100, "classic": 540, "walls": 30, "exits": 24, "sizes": 26, "daily": 730}
    text = library.write_cards(card for card in CARDS if card.number <= released.get(card.series, 0))
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "0550d18714b665a4"


def test_the_series_are_what_they_say():
    gate, classic = series("gate"), series("classic")
    assert len(gate) == 100 and all(card.level.keep_exit_clear for card in gate)
    assert len(classic) >= 500 and {(c.level.board_size, c.level.walls, c.level.keep_exit_clear) for c in classic} == {
        (6, (), False)
    }
    assert [card.moves for card in classic] == sorted(card.moves for card in classic)
    assert classic[9].moves <= 5 and classic[-20].moves >= 40
    assert min(Counter(card.grade for card in classic)[grade] for grade in library.GRADES) >= 50
    assert all(card.level.walls for card in series("walls"))
    assert {card.level.exit for card in series("exits")} == {"left", "top", "bottom"}
    assert {card.level.board_size for card in series("sizes")} == {4, 5, 7}
    assert len(library.by_family()) == len(CARDS)


def test_no_car_can_be_dropped():
    for card in CARDS[::97]:
        assert trim(card.level, card.moves) == card.level


def test_stars():
    card = library.Card("gate-001", 10, CARDS[0].level)
    assert [card.stars(moves) for moves in (None, 10, 11, 15, 16)] == [0, 3, 2, 2, 1]


def test_the_generator_is_seeded_and_honest():
    recipe = Recipe(4, 4, 10, rounds=4, size=5, keep_exit_clear=True)
    one, again, other = (generate(recipe, Random(seed), set(), lambda: None) for seed in (1, 1, 2))
    assert one == again != other
    assert [len(solve(level, 10**6)) - 1 for _, level in one] == [moves for moves, _ in one]
