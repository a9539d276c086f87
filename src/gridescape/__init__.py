"""The way out of a grid: across floors, ahead of a spreading fire, exactly."""

__version__ = "0.1.0"

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gridescape.grid import Flow, Grid, Route
    from gridescape.puzzles import Answer, PuzzleError, solve

__all__ = ["Answer", "Flow", "Grid", "PuzzleError", "Route", "solve"]

# Loaded on first use, so that solving a puzzle never waits for NumPy.
_HOMES = dict.fromkeys(("Flow", "Grid", "Route"), "grid") | dict.fromkeys(
    ("Answer", "PuzzleError", "solve"), "puzzles"
)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from importlib import import_module

    globals()[name] = value = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
