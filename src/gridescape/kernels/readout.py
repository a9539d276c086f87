"""Reads times and routes out of a finished wavefront."""

from __future__ import annotations

import cython

if not cython.compiled:
    from .native import INFINITY, Buffer, Bytes, Doubles, Ints, Place, lowest_bit
    from .runtime import address_of
    from .wavefront import Wavefront


AGES = [INFINITY, *range(255)]  # what each byte of `Wavefront.ages` stands for


def spread_times(wavefront: Wavefront, field: Buffer, step_time: float) -> None:
    """Run a flood with no walker, and fill a float64 buffer with when it takes each cell."""
    board, memory, count = wavefront.board, Block(), wavefront.tile_count
    size = board.floors * board.rows * board.columns
    times = cython.cast(Doubles, address_of(field, 8 * size, True))
    wavefront.ages = cython.cast(Words, memory.reserve((64 + cython.sizeof(TileLog)) * count))
    wavefront.logs = cython.cast(TileLogs, wavefront.ages + 8 * count)
    wavefront.times, wavefront.step_time = times, step_time
    with cython.nogil:
        for cell in range(size):
            times[cell] = INFINITY
        _locate_tiles(wavefront)
        wavefront.flood()
        for floor in range(board.floors):
            for row in range(board.rows):
                _add_ages(wavefront, Place(floor, row, 0), times)
                times += board.columns
    wavefront.times = cython.NULL


def _locate_tiles(wavefront: Wavefront) -> None:
    columns, rows = wavefront.board.columns, wavefront.board.rows
    for bit in range(64):
        wavefront.offsets[bit] = bit % 8 * columns + bit // 8
    for floor in range(wavefront.board.floors):
        for band in range((rows + 7) // 8):
            logs = wavefront.logs + wavefront.board.tile_at(Place(floor, 8 * band, 0))
            for tile in range(wavefront.band):
                logs[tile].corner = (floor * rows + 8 * band) * columns + 8 * tile


def _add_ages(wavefront: Wavefront, row: Place, times: Doubles) -> None:
    """Write the times that wide fronts left in their tiles into one row of the field."""
    first, columns = wavefront.board.tile_at(row), wavefront.board.columns
    step_time = wavefront.step_time
    for tile in range((columns + 7) // 8):
        start = cython.cast(cython.double, wavefront.logs[first + tile].first_mark - 1)
        if start >= 0:
            ages = cython.cast(Bytes, wavefront.ages + (8 * (first + tile) + (row.row & 7)))
            if 8 * tile + 8 <= columns:
                _write_ages(ages, 8, start, step_time, times + 8 * tile)
            else:
                _write_ages(ages, columns & 7, start, step_time, times + 8 * tile)


def _write_ages(ages: Bytes, count: int, start: float, step_time: float, times: Doubles) -> None:
    for column in range(count):
        times[column] = smaller(times[column], (start + AGES[ages[column]]) * step_time)


def count_untaken(wavefront: Wavefront) -> int:
    """How many floor cells nothing reached."""
    count = 0
    for tile in range(wavefront.tile_count):
        cells = wavefront.untaken[tile]
        while cells:
            cells &= cells - 1
            count += 1
    return count


def goal_reached(wavefront: Wavefront) -> int:
    """The cell on which the walker escaped."""
    board, bit = wavefront.board, lowest_bit(wavefront.goal_bits)
    tile = wavefront.goal_tile - board.band
    row = 8 * (tile % board.level // board.band) + bit % 8
    column = 8 * (tile % board.band) + bit // 8
    return (tile // board.level * board.rows + row) * board.columns + column


def moves_to(wavefront: Wavefront, cell: int, tick: int) -> bytes:
    """The moves that bring the walker to a cell at a tick. Needs `keep_trail`.

    Moves 0 to 5 go back and forth along the columns, the rows and the floors. Neighbours on the
    trail are at most one tick apart, so ticks modulo 3 are enough to tell which one came before.
    """
    result = bytearray(tick)
    moves = cython.cast(Bytes, address_of(result, tick, True))
    place, move = wavefront.board.place_of(cell), 0
    with cython.nogil:
        for earlier in range(tick - 1, -1, -1):
            while not _was_at(wavefront, _undo(place, move), earlier):
                move = (move + 1) % 6
            place, moves[earlier] = _undo(place, move), move
    return bytes(result)


def write_route(wavefront: Wavefront, target: Buffer, axes: int) -> None:
    """Write the last `axes` coordinates of each cell of the escape into an int64 buffer."""
    goal, length = goal_reached(wavefront), wavefront.tick + 1
    rows = cython.cast(Longs, address_of(target, 8 * axes * length, True))
    route = moves_to(wavefront, goal, wavefront.tick)
    moves, place = cython.cast(Bytes, address_of(route, length - 1, False)), wavefront.board.place_of(goal)
    with cython.nogil:
        for tick in range(length - 1, -1, -1):
            write_place(rows + axes * tick, place, axes)
            if tick:
                place = _undo(place, moves[tick - 1])


def _undo(place: Place, move: int) -> Place:
    return Place(
        place.floor + (move == 4) - (move == 5),
        place.row + (move == 2) - (move == 3),
        place.column + (move == 0) - (move == 1),
    )


def _was_at(wavefront: Wavefront, place: Place, tick: int) -> bool:
    if not wavefront.board.contains(place):
        return False
    trail = wavefront.trail + 2 * wavefront.board.tile_at(place)
    bit = wavefront.board.bit_at(place)
    return (trail[0] & bit != 0) + 2 * (trail[1] & bit != 0) == tick % 3 + 1
