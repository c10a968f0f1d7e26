"""The page that stands in for one that would give something away."""

from dataclasses import dataclass

from flask import request, url_for

from webapp.errors import Secret, Withheld
from webapp.web.context import here
from webapp.web.language import gettext as _
from webapp.web.view_models.controls import Control, Link


@dataclass(frozen=True)
class WithheldView:
    heading: str
    text: str
    open_anyway: Control | None
    back: Link


def withheld_view(withheld: Withheld) -> WithheldView:
    slug = (request.view_args or {})["slug"]
    asked_coach = request.blueprint == "coach"
    board_is_open = asked_coach or withheld.secret not in (Secret.SOLUTION, Secret.CONTEST)
    back = Link(_("Back to the game"), url_for("board.show", slug=slug))
    heading, text = _explanation(withheld.secret)
    if withheld.secret is Secret.SOLUTION:
        label = _("Give up ranking on this level and look")
    elif withheld.can_open and not withheld.costs_ranking:
        text = _("If you look, covered pieces are shown for the rest of this game.")
        label = _("Show them")
    else:
        label = _("Give up this game's ranking and look")
    opens_at = request.path if asked_coach else url_for("board.reveal", slug=slug)
    return WithheldView(
        heading,
        text,
        open_anyway=Control(label, opens_at, style="primary", fields={"next": here()}) if withheld.can_open else None,
        back=back if board_is_open else Link(_("No, I will play first"), url_for("home.index")),
    )


def _explanation(secret: Secret) -> tuple[str, str]:
    opens_at_the_end = _(
        "The moves open when the game ends. Its player can open them now, and then the game is not ranked."
    )
    return {
        Secret.SOLUTION: (
            _("This shows how a level is solved"),
            _(
                "If you look, your later clears of this level will not be ranked. "
                "Results that you already have stay, and you can still earn stars."
            ),
        ),
        Secret.COVERED: (_("This would show covered pieces"), opens_at_the_end),
        Secret.RANKED_RECORD: (_("This ranked game is still being played"), opens_at_the_end),
        Secret.CONTEST: (
            _("This is today's challenge"),
            _("Other players' games open once you have played it, or when the day is over."),
        ),
        Secret.ONLINE: (_("This game is still being played"), _("The moves of an online game open when it ends.")),
    }[secret]
