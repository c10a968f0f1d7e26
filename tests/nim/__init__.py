"""A fourth game, from outside `webapp`: take one to three sticks at a time until none is left."""

from flask import Blueprint

from webapp.games.contract import Game, Opening, Outcome, Step
from webapp.games.reading import read_as
from webapp.games.refusals import Illegal

templates = Blueprint("nim", __name__, template_folder="templates")


class Nim(Game):
    name, title = "nim", "Nim"
    setup_type = state_type = event_type = int

    def open(self, options, rng):
        return Opening(7, {}, board="seven")

    def boards(self):
        return ["seven"]

    def start(self, setup):
        return setup

    def play(self, setup, state, move, seen):
        if move not in ("1", "2", "3") or int(move) > state:
            raise Illegal("Take one to three of the sticks that are left.")
        return Step(move, state - int(move), int(move))

    def outcome(self, setup, state):
        return None if state else Outcome("P1")

    def view(self, setup, state, sight):
        return state

    def score(self, setup, state, effort):
        return effort.plies, 0

    def read_setup(self, data):
        return read_as(int, data)

    def write_setup(self, setup, states):
        return setup

    def report(self, setup, steps):
        return {"sticks": steps[-1].state}
