"""The sender of a request, and the tokens that identify players."""

import hashlib
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache


@dataclass(frozen=True)
class Visitor:
    """A visitor is the sender of one request. A guest has a token before they have a row."""

    token: str  # their player's
    sign_in: str | None = None  # its id
    is_pupil: bool = False
    browser: str = ""  # stays the same whoever plays on it
    guest: str = ""  # the token of the browser's present guest, who is set aside during a sign-in
    is_new: bool = False  # the request brought no cookie, so the token may never come back
    address: str = ""
    request_id: str | None = None  # the same for a request and its repeats
    arrived_at: int | None = None
    has_left: Callable[[], bool] = field(default=lambda: False, compare=False)  # and so will never see the answer
    shows_place: bool = False  # their page can say where a search stands in the line, and ask again

    @property
    def signed_in(self) -> bool:
        return self.sign_in is not None

    @property
    def has_account(self) -> bool:
        return self.signed_in and not self.is_pupil


NOBODY = Visitor("")  # the site itself, or its owner at the command line


def new_token() -> str:
    return secrets.token_urlsafe(24)


def digest(*parts: str) -> str:
    """Returns a hash that stands for the parts, and gives none of them away."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


@lru_cache(maxsize=4096)
def tag_of(token: str) -> str:
    """Names a player in a page, where their token must never be."""
    return digest("tag", token)[:16]
