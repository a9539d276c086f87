"""Random faults for the Python solution, and inputs of another make that show which ones matter."""

import ast
import json
import signal
from math import prod
from pathlib import Path

SOURCE = (Path(__file__).parent / "solutions" / "solution.py").read_text()
SWAPS = {
    ast.Lt: [ast.LtE, ast.NotEq],
    ast.Gt: [ast.GtE],
    ast.Eq: [ast.NotEq, ast.LtE, ast.GtE],
    ast.NotEq: [ast.Eq, ast.Gt],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}
NAMES = {"row": "column", "rows": "columns", "min": "max", "all": "any", "bottom": "right"}
NAMES |= {"low": "high", "up": "down"}
NAMES |= {new: old for old, new in NAMES.items()}


def _change(node, rng):
    """Whether this node could be changed, and now is."""
    match node:
        case ast.Constant(value=int()) if not isinstance(node.value, bool):
            node.value += rng.choice((-1, 1))
        case ast.Name(ctx=ast.Load()) if node.id in NAMES:
            node.id = NAMES[node.id]
        case ast.Attribute(attr="popleft" | "append"):
            node.attr = {"popleft": "pop", "append": "appendleft"}[node.attr]
        case ast.Compare(ops=[operator]) if type(operator) in SWAPS:
            node.ops = [rng.choice(SWAPS[type(operator)])()]
        case ast.BoolOp() if rng.random() < 0.7:
            node.values[rng.randrange(len(node.values))] = ast.Constant(type(node.op) is ast.And)
        case ast.BinOp() | ast.BoolOp() if type(node.op) in SWAPS:
            node.op = rng.choice(SWAPS[type(node.op)])()
        case _:
            return False
    return True


def mutant(rng):
    tree = ast.parse(SOURCE)
    nodes = [node for statement in tree.body[:-1] for node in ast.walk(statement)]
    while not _change(rng.choice(nodes), rng):
        pass
    return ast.unparse(tree)


def load(source):
    """The solution as a function from a format and an input to its output; None if it fails."""
    names = {"__name__": "solution"}
    exec(source, names)

    def stop(_, frame):
        # Raised elsewhere, as in a callback of the garbage collector, it could be swallowed.
        if frame.f_globals is names:
            raise TimeoutError

    def run(format, text):
        previous = signal.signal(signal.SIGVTALRM, stop)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.2 + len(text) / 5000, 0.01)
        try:
            return "\n".join(map(str, names["answers"](format, text)))
        except Exception:
            return None
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            signal.signal(signal.SIGVTALRM, previous)

    return run


def plain_input(format, rng):
    """Uniform noise, made with none of the product's generators."""
    shape = [rng.randint(2, 6) for _ in range(3)]
    floors, rows, columns = shape = shape if format in ("dungeon", "tomato3d") else [1, *shape[1:]]
    floor, wall, hazard, *landmarks = {
        "dungeon": ".##SE",
        "fire": ".#*@",
        "flood": ".X*SD",
        "monsters": ".#MA",
        "safehouse": "021",
    }.get(format, ".#FJ" if "joe" in format else ["0", "-1", "1"])
    cells = rng.choices([floor, wall, hazard], [12, 5, 1], k=prod(shape))
    cells[0] = cells[-1] = floor
    for at, symbol in zip(rng.sample(range(len(cells)), 2), landmarks, strict=False):
        cells[at] = symbol
    lines = [cells[at : at + columns] for at in range(0, len(cells), columns)]
    if format == "safehouse":
        return json.dumps([list(map(int, line)) for line in lines])
    body = "\n".join((" " if "tomato" in format else "").join(line) for line in lines)
    return {
        "dungeon": f"{floors} {rows} {columns}\n{body}\n0 0 0\n",
        "fire": f"1\n{columns} {rows}\n{body}\n",
        "joe-multi": f"1\n{rows} {columns}\n{body}\n",
        "tomato": f"{columns} {rows}\n{body}\n",
        "tomato3d": f"{columns} {rows} {floors}\n{body}\n",
    }.get(format, f"{rows} {columns}\n{body}\n")
