"""What a reader raises."""

QUOTED_LENGTH = 40


class PuzzleError(ValueError):
    """Input that is not a valid puzzle. `line` and `case` count from 1."""

    def __init__(self, problem: str, line: int, case: int = 1) -> None:
        super().__init__(problem, line, case)
        self.problem, self.line, self.case = problem, line, case

    def __str__(self) -> str:
        return f"line {self.line}, case {self.case}: {self.problem}"


def quote(text: bytes) -> str:
    """A piece of the input, short and safe to print on a terminal."""
    if b"\0" in text[:QUOTED_LENGTH]:
        return "binary or UTF-16 data; save the file as UTF-8 text"
    shown = text[: 4 * QUOTED_LENGTH + 4].decode(errors="replace")
    return repr(shown[:QUOTED_LENGTH] + "..." if len(shown) > QUOTED_LENGTH else shown)
