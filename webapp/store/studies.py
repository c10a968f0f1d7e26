"""Queries about what a bot has worked out of finished matches."""

from sqlalchemy.orm import Session

from webapp.store.models import Study


def findings(session: Session, game_id: int, kind: str) -> str:
    study = session.get(Study, (game_id, kind))
    return study.findings if study else "[]"


def keep_if_longer(session: Session, game_id: int, kind: str, found: str) -> None:
    """The match must be locked. Two visitors who ask at once find the same."""
    if len(found) > len(findings(session, game_id, kind)):
        session.merge(Study(game_id=game_id, kind=kind, findings=found))
