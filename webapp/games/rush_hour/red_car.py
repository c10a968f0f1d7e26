"""Which car is red, in a file that does not say."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from webapp.games.refusals import Malformed, excerpt
from webapp.games.rush_hour.level import Draft

_RED_ELSEWHERE = "RrP"  # other programs' letters for the red, or primary, car
_MOST_CANDIDATES = 20


class WhichRedCar(Malformed):
    """The file leaves the red car open. The option `main` answers with one of `candidates`."""

    candidates: Sequence[str] = ()


def which_red_car(candidates: Sequence[str]) -> WhichRedCar:
    offered = candidates[:_MOST_CANDIDATES]
    question = WhichRedCar("Which car is red? It may be %(cars)s.", cars=" / ".join(map(excerpt, offered)))
    question.candidates = offered
    return question


def red_id(ids: Collection[str], main: str | None, usual: str) -> str:
    """Returns the car that was named, else the first of the usual letters that a car has."""
    choices = [main] if main else list(usual)
    for id in choices:
        if id in ids:
            return id
    raise Malformed("The level has no red car: no car is called %(car)s.", car=excerpt(main or " / ".join(usual[:2])))


def usual_letters(draft: Draft) -> str:
    return "XA" if draft.walls else "XAa"  # among small letters, `xx` may be walls or the red car


def red_in_letters(draft: Draft, main: str | None) -> str:
    """Picks X, or else A. It asks where A is out of the middle row and another program's red car is in it."""
    ids = [car.id for car in draft.cars]
    usual = [id for id in usual_letters(draft) if id in ids][:1]
    middle_row = (draft.board_size - 1) // 2
    in_middle = [car.id for car in draft.cars if car.horizontal and car.length > 1 and car.y == middle_row]
    rivals = [id for id in in_middle if id in _RED_ELSEWHERE]
    settled = main or "X" in ids or any(id in in_middle for id in usual)
    if rivals and not settled:
        raise which_red_car(usual + rivals)
    if draft.walls and (main == "x" or not (main or usual)):
        raise Malformed("The level has no red car, because a small x is a wall. Write the red car with a capital X.")
    return red_id(ids, main, usual_letters(draft))


def with_red(draft: Draft, id: str) -> Draft:
    return replace(draft, cars=tuple(replace(car, is_main=car.id == id) for car in draft.cars))
