"""What stands in for a page or for help that would give something away."""

from dataclasses import dataclass

from flask import request, url_for

from webapp.errors import InPlay, Loss, RankedElsewhere, Secret, Withheld
from webapp.matches.transactions import reading
from webapp.rooms import lookup
from webapp.web.context import here, site
from webapp.web.language import gettext as _
from webapp.web.view_models import costs, words
from webapp.web.view_models.controls import Control, Link
from webapp.web.view_models.summary import summary_of
from webapp.web.visitors import visitor


@dataclass(frozen=True)
class WithheldView:
    heading: str
    text: str
    open_anyway: Control | None
    back: Link


def withheld_view(withheld: Withheld) -> WithheldView:
    slug = (request.view_args or {})["slug"]
    asked_coach = request.blueprint == "coach"
    board_is_open = asked_coach or withheld.secret is not Secret.SOLUTION
    back = Link(_("Back to the game"), url_for("board.show", slug=slug))
    heading, text = _explanation(withheld.secret)
    if withheld.loss is Loss.PUZZLE:
        miss = costs.of_a_miss(_("Show solution"))
        text, label = miss.question, miss.yes
    elif withheld.secret is Secret.SOLUTION:
        label = _("Give up ranking on this level and look")
    elif withheld.can_open and not withheld.loss:
        text = _("If you look, covered pieces are shown for the rest of this game.")
        label = _("Show them")
    else:
        label = _("Give up this game's ranking and look")
    if withheld.loss is Loss.ATTEMPT:
        text += " " + _("You also lose your one ranked attempt at the daily challenge.")
    if withheld.secret is Secret.CONTEST:
        back = Link(_("Play today's challenge"), url_for("daily.show", game=withheld.game_name), style="primary")
    elif withheld.secret is Secret.SOLUTION and (room := lookup.room_to_follow(site(), visitor(), slug)):
        back = Link(_("Back to the room"), url_for("rooms.show", room_id=room))
    elif not board_is_open:
        back = Link(_("No, I will play first"), url_for("home.index"))
    opens_at = request.path if asked_coach else url_for("board.reveal", slug=slug)
    return WithheldView(
        heading,
        text,
        open_anyway=Control(label, opens_at, style="primary", fields={"next": here()}) if withheld.can_open else None,
        back=back,
    )


def ways_on(error: object, back_to: str | None = None) -> list[Control | Link]:
    """Returns a link to whatever is being played that stands in the way, and a button to go on anyway."""
    if not isinstance(error, InPlay):
        return []
    if room := error.values.get("room"):
        return [Link(_("Back to the room"), url_for("rooms.show", room_id=room))]
    with reading(site(), visitor(), str(error.values["match"])) as match:
        summary = summary_of(match)
    ways: list[Control | Link] = [Link(f"{summary.title} · {words.moves(summary.ply)}", summary.url, id="in-the-way")]
    if isinstance(error, RankedElsewhere):
        ways.append(_giving_up(str(error.values["matches"]), back_to))
    return ways


def _giving_up(slugs: str, back_to: str | None) -> Control:
    """The button repeats a refused POST, or else leads back to the page that was refused."""
    url, fields = url_for("coach.give_up"), {"give_up": slugs, "next": back_to or here()}
    if request.method == "POST" and not back_to:
        sent = {name: value for name, value in request.form.items() if name not in ("csrf_token", "request_id")}
        url, fields = request.path, sent | fields
    label = _("Give up their rankings and go on") if len(slugs.split()) > 1 else _("Give up the ranking and go on")
    return Control(label, url, id="give-up", style="primary", fields=fields)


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
