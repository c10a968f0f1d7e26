"""The small fields that explain the rules, and the player's own keys."""

from typing import NamedTuple

from webapp.games.thud_and_tile import rules
from webapp.games.thud_and_tile.field import SOLID_ROW, Field
from webapp.games.thud_and_tile.rules import ByColour, Setup
from webapp.web.games.thud_and_tile import names, preferences
from webapp.web.games.thud_and_tile.sums import RowSum, sum_of
from webapp.web.games.thud_and_tile.terminal import Block, bottom_blocks
from webapp.web.language import gettext as _

_SHOWN = 4  # rows

_BEFORE = ("y.........", "ccmymy....", "cmcyycmcm.", "mcmmcycmy.")
_SETUP = Setup(("Imymc",), field=_BEFORE, max_chain=ByColour(3, 2, 3))
_MOVE = "RRRH"


class SmallField(NamedTuple):
    blocks: list[Block]
    caption: str


class Section(NamedTuple):
    heading: str
    text: str
    fields: list[SmallField]
    sum: RowSum | None = None


def sections() -> list[Section]:
    after, lock = rules.play(_SETUP, rules.start(_SETUP), _MOVE)
    chain = ("c.........", "cc...y....", "mc.myy....", "ymmcmcy...")
    return [
        Section(
            _("Chains"),
            _("Touching blocks of one colour form a chain. A colour's longest so far is its MAX-CHAIN."),
            [_small(chain, _("Each block shows the size of its chain. A lone block counts as 1."))],
        ),
        Section(
            _("Scoring"),
            _("Only full rows score. Long chains are worth far more, so build them first."),
            [_small(_BEFORE, _("One row has a gap.")), _small(lock.filled, _("A piece fills it."))],
            sum_of(lock, after.max_chain),
        ),
        Section(
            _("Solid rows"),
            _("A full row turns Solid and crushes everything under it. The game ends when a piece has no room."),
            [_small(after.field, _("The same field afterwards. It is one row shallower for good."))],
        ),
        Section(
            "EraseLine",
            _("Each rise of a MAX-CHAIN adds to CHAIN-BONUS. With EraseLine ON, each point erases one Solid row."),
            [
                _small((_BEFORE[0], *[SOLID_ROW] * 3), _("A third row has just turned Solid, with 2 CHAIN-BONUS.")),
                _small((_BEFORE[0], SOLID_ROW), _("Two rows are erased.")),
            ],
        ),
    ]


def own_keys() -> dict[str, list[str]]:
    """Returns the player's keys under the name of each action."""
    keys = preferences.load().keys
    return {
        label: [names.key(key) for key in keys[action]] for action, label in names.actions().items() if keys.get(action)
    }


def _small(field: Field, caption: str) -> SmallField:
    return SmallField(bottom_blocks(field, _SHOWN), caption)
