"""What the rules raise when they say no. A refusal never changes anything."""


class Refusal(ValueError):
    """Something that the rules do not allow: a stable `code`, a sentence to act on, and the clause."""

    def __init__(self, code: str, message: str, clause: str | None = None) -> None:
        super().__init__(code, message, clause)
        self.code = code
        self.message = message
        self.clause = clause

    def __str__(self) -> str:
        return f"{self.message} ({self.clause})" if self.clause else self.message


class IllegalSign(Refusal):
    """The table's set-up breaks its rulebook."""


class IllegalAction(Refusal):
    """A step that may not be taken now."""
