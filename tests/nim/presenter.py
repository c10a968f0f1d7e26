from flask import Blueprint

from webapp.web.presenter import Presenter
from webapp.web.view_models import words
from webapp.web.view_models.controls import new_game


class NimPresenter(Presenter):
    blueprint = Blueprint("nim", __name__, template_folder="templates")

    def tagline(self):
        return "Take the last stick."

    def describe(self, summary):
        return "A heap of sticks"

    def announce(self, event):
        return f"Took {event}."

    def verdict(self, summary):
        return f"{summary.winner} wins"

    def leaderboard_title(self, leaderboard):
        return "Against the bot"

    def play_for(self, leaderboard):
        return new_game(self.game, "Play", opponent="timid")

    def result(self, score):
        return words.moves(score.value)

    def share_line(self, summary):
        return words.moves(summary.score)
