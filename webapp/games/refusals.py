"""Why an input was not accepted, in words that a page can translate."""


class Refusal(Exception):
    """`message` is a gettext message id; `values` fill its `%(name)s` fields and may be refusals too."""

    def __init__(self, message: str, **values: object) -> None:
        super().__init__(message)
        self.message = message
        self.values = values

    def __str__(self) -> str:
        return self.message % self.values


class Malformed(Refusal):
    """The text is not a move, a setup, a record or an option."""


class Illegal(Refusal):
    """The move is well formed, but the rules forbid it here."""


def on_line(line: int, cause: Refusal) -> Malformed:
    return Malformed("Line %(line)s: %(cause)s", line=line, cause=cause)


def excerpt(text: object) -> str:
    """Returns enough of a bad input to find it again, safe to print and to encode."""
    shown = str(text)
    return "".join(c if c.isprintable() else "\ufffd" for c in shown[:40]) + "…" * (len(shown) > 40)
