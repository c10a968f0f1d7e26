"""Flask-Login, with a player's token as the user id."""

from dataclasses import dataclass

from flask import Flask, session
from flask_login import LoginManager, UserMixin, current_user, login_user, logout_user

from webapp.players import accounts
from webapp.players import identity as players
from webapp.web.context import site


@dataclass(eq=False)
class Member(UserMixin):  # type: ignore[misc]
    id: str
    name: str


def install(app: Flask) -> None:
    # Without the context processor, only a page that names the user pays for the query. A move does not.
    manager = LoginManager(app, add_context_processor=False)
    manager.login_view, manager.login_message, manager.session_protection = "account.sign_in_page", None, None
    manager.user_loader(_member)
    app.jinja_env.globals["current_user"] = current_user


def _member(token: str) -> Member | None:
    identity = players.identify(site(), token)
    return Member(token, identity.name) if identity and not identity.guest else None


def become(token: str) -> None:
    session["visitor"] = token
    if member := _member(token):
        login_user(member)


def become_new_guest() -> None:
    logout_user()
    session["visitor"] = accounts.new_token()
