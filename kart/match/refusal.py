"""Why an action isn't allowed."""

from dataclasses import dataclass, field

from immutabledict import immutabledict


@dataclass(frozen=True, slots=True)
class Refusal:
    """A stable code with arguments, for the screen to word, and a message for programmers."""

    code: str
    message: str
    arguments: immutabledict[str, object] = field(default_factory=immutabledict)


class IllegalAction(ValueError):
    """The rules don't allow this action now. Nothing has changed."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal

    @property
    def code(self) -> str:
        return self.refusal.code

    def __str__(self) -> str:
        return self.refusal.message
