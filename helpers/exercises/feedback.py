"""What check() gives back."""

from dataclasses import dataclass
from html import escape

NOT_ATTEMPTED = "not attempted yet"


@dataclass(frozen=True, repr=False)
class Feedback:
    passed: bool
    message: str
    cause: str = ""  # a few words, by which the grader counts the class's mistakes
    ready_made: str = ""  # the library function that did the student's work, if any

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str:
        if self.passed:
            mark, colour = "✓", "#009E73"
        else:
            mark, colour = ("○", "#999999") if self.cause == NOT_ATTEMPTED else ("✗", "#D55E00")
        headline, *lines = escape(self.message).split("\n")
        # Indented lines are code or numbers, which need their spaces kept.
        body = "".join(
            f'<div style="white-space: pre-wrap; font-family: monospace">{line}</div>'
            if line.startswith("  ")
            else f"<div>{line}</div>"
            for line in lines
        )
        return (
            f'<div class="tex2jax_ignore mathjax_ignore" style="border-left: 4px solid {colour}; '
            f'padding: 6px 12px; line-height: 1.6"><b>{mark} {headline}</b>{body}</div>'
        )


def not_attempted(task: str) -> Feedback:
    return Feedback(False, f"{task}: {NOT_ATTEMPTED}.", NOT_ATTEMPTED)
