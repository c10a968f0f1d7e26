"""Deals the levels that a game's rules cannot deal alone: one must be looked up, and another searched.

A match's setup and a race's options each keep their own copy of a published level, but never of its title.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from webapp.coaching import fair_play
from webapp.errors import Busy, Forbidden
from webapp.games.contract import AnyDeal, AnyGame, Deal
from webapp.games.making import Maker
from webapp.games.options import read_options
from webapp.games.refusals import Illegal, Refusal
from webapp.matches import opening, published
from webapp.matches.opening import Opening
from webapp.matches.transactions import reading
from webapp.players.visitor import Visitor
from webapp.site import Site


def opening_from_form(site: Site, visitor: Visitor, game: AnyGame, fields: Mapping[str, str]) -> Opening:
    if game.maker and (id := game.maker.published_id(read_options(game.options_type, fields))):
        with site.database.read() as session:
            return Opening(game.maker.deal_published(published.require_listed(session, game, id)))
    chosen = opening.from_form(game, fields, site.rng)
    return replace(chosen, deal=measured(site, visitor, game, chosen.deal))


def measured_for_restart(site: Site, visitor: Visitor, slug: str) -> AnyDeal | None:
    """An own level that went unmeasured gets another chance. The search runs before the match is locked."""
    with reading(site, visitor, slug) as match:
        game = match.game
        if not (match.player and game.maker and game.maker.is_unmeasured(match.setup)):
            return None
        deal = Deal(match.options, match.setup)
    return measured(site, visitor, game, deal, is_new=False)


def measured(site: Site, visitor: Visitor, game: AnyGame, deal: AnyDeal, *, is_new: bool = True) -> AnyDeal:
    """A player's own level gains its shortest length. If that cannot be had just now, it is played without.

    A new level is refused if the search shows that it has no solution.
    """
    if not (game.maker and game.maker.is_unmeasured(deal.setup)):
        return deal
    try:
        found = shortest(site, visitor, game, game.maker, deal.setup)
    except (Busy, Forbidden):
        return deal
    except Refusal:
        return replace(deal, setup=game.maker.with_shortest(deal.setup, None))  # the search gave up
    if found is None and is_new:
        raise Illegal("This level has no solution.")
    return replace(deal, setup=game.maker.with_shortest(deal.setup, found))


def shortest(site: Site, visitor: Visitor, game: AnyGame, maker: Maker[Any, Any], setup: object) -> int | None:
    """Runs `Maker.shortest`. Most levels are settled at a glance, and so never wait behind a huge one."""
    fair_play.check_solver(site, visitor, game, setup)
    with suppress(Refusal):
        return maker.shortest(setup, at_a_glance=True)
    return site.searches.run(visitor, maker.shortest, setup, supersedes=True)
