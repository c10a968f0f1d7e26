"""Counts how often the runs reach each situation, and lists those that they must reach."""

from collections import Counter

IMPORTANT = (
    # Games.
    "an online game ends: rated",
    "a rematch starts: plain",
    "a game is brought: plain",
    "a spoiler unranks a game under way",
    "a player is erased during an online game",
    # Guests and accounts.
    "a switch is refused: another browser's guest",
    "a switch is refused: a guest who has gone",
    "changing to a guest ends a sign-in: account",
    "changing to a guest ends a sign-in: pupil",
    "a sign-up: guest: keep",
    "a sign-up: guest: leave",
    "a guest who was set aside is back",
    "a new password signs another browser out",
    # Rooms.
    "joining by name: asked who it is",
    "joining by name: renamed",
    "joining by name: as a new player",
    "joining by name: refused by a class",
    "a seat is brought: plain",
    "a hosted room is brought",
    "a room with members becomes a class",
    # Ways into a class.
    "pictures sign a pupil in: after wrong tries",
    "pictures are refused: wrong",
    "pictures are refused: shut",
    "pictures are refused: replaced",
    "pictures are refused: the class is closed",
    "pictures are refused: no longer a pupil",
    "a card is used: closed",
    "a new card ends a sign-in",
    "a void card is refused: replaced",
    "a void card is refused: deleted",
    "a void card is refused: now an account",
    "a class closes: a pupil is signed out",
    "a class closes: a pupil stays: own device",
    "a class closes: a pupil stays: tablets not shared",
    "closed for lack of use: class",
    "a host's forms are refused: pupil",
    "a pupil is on a leaderboard",
    # Ways out of a class.
    "a held pupil is refused: signing up",
    "a held pupil is refused: merging",
    "a held pupil is refused: erasing",
    "a sign-up: pupil: keep",
    "a released pupil merges",
    "a pupil is deleted: signed in",
    "deleted by a host: class",
    "a pupil with an account outlives their class",
    "a host is erased: their class goes too",
    "a host is erased: their class passes on",
    # Mishaps.
    "repeated with the reply lost: /who",
    "repeated with the reply lost: /join",
    "repeated with the reply lost: /card",
    "repeated with the reply lost: /sign-up",
    "repeated with the reply lost: /r/close",
    "a game is started before a change of player is repeated",
    "a cookie whose sign-in has ended is put back",
    "a stale form: /card",
    "a stale form: /r/delete",
)

reached = Counter()


def reach(*situation):
    reached[": ".join(situation)] += 1
