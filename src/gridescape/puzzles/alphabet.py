"""A format's symbols as the lookup tables that the scanner reads rows with."""

from gridescape.puzzles.formats import Format

# What a byte means. They are flags, so that one OR tells what a whole row holds.
NOTHING, FLOOR, WALL, HAZARD, WALKER, EXIT, STRAY = 0, 1, 2, 4, 8, 16, 32
SEPARATORS = b" \t,;\r\n"
BETWEEN_CELLS, AFTER_NUMBER, AFTER_MINUS = range(3)


def tables(format: Format) -> tuple[bytes, bytes]:
    """A byte means `meanings[256 * contexts[the byte before] + byte]`.

    The byte before is all that it takes to tell `-1` from `1` and to refuse `10`. Letters may be
    of either case, and need no separator.
    """
    contexts, meanings = bytearray(256), bytearray([STRAY]) * (3 * 256)
    for byte in SEPARATORS:
        meanings[256 * BETWEEN_CELLS + byte] = meanings[256 * AFTER_NUMBER + byte] = NOTHING
    for symbol, meaning in zip(format.symbols, (FLOOR, WALL, HAZARD, WALKER, EXIT), strict=True):
        if symbol.startswith("-"):
            contexts[ord("-")], meanings[ord("-")] = AFTER_MINUS, NOTHING
            meanings[256 * AFTER_MINUS + ord(symbol[1])] = meaning
        elif symbol:
            contexts[ord(symbol)] = AFTER_NUMBER if format.numeric else BETWEEN_CELLS
            meanings[ord(symbol)] = meanings[ord(symbol.lower())] = meaning
    return bytes(contexts), bytes(meanings)
