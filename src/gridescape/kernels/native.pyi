"""What native.pxd, and the structs in the other .pxd files, look like to mypy."""

from typing import Any, Generic, Self, TypeAlias, TypeVar

_Item = TypeVar("_Item")

class Pointer(Generic[_Item]):
    def __getitem__(self, index: int) -> _Item: ...
    def __setitem__(self, index: int, item: _Item) -> None: ...
    def __add__(self, count: int) -> Self: ...

Index: TypeAlias = int
Word: TypeAlias = int
Address: TypeAlias = Any
Buffer: TypeAlias = Any  # any object with the buffer protocol
Bytes: TypeAlias = Pointer[int]
Ints: TypeAlias = Pointer[int]
Longs: TypeAlias = Pointer[int]
Words: TypeAlias = Pointer[int]
Floats: TypeAlias = Pointer[float]
Doubles: TypeAlias = Pointer[float]

class Place:
    floor: int
    row: int
    column: int
    def __init__(self, floor: int, row: int, column: int) -> None: ...

class Symbols:
    floor: int
    wall: int
    fire: int
    def __init__(self, floor: int, wall: int, fire: int) -> None: ...

class Tile:
    floor: Word
    fire: Word

Tiles: TypeAlias = Pointer[Tile]

class Front:
    cells: Words
    tiles: Ints
    count: int
    def __init__(self, cells: Words, tiles: Ints, count: int) -> None: ...

class Entry:
    key: int
    time: float
    cell: int
    step: int
    next: int

Entries: TypeAlias = Pointer[Entry]

class Py_buffer:
    buf: Address
    len: int
    itemsize: int
    strides: Longs

TOP_ROW: Word
BOTTOM_ROW: Word
INFINITY: float
PyBUF_C_CONTIGUOUS: int
PyBUF_STRIDES: int
PyBUF_WRITABLE: int

def PyObject_GetBuffer(source: Buffer, view: Address, flags: int) -> int: ...
def PyBuffer_Release(view: Address) -> None: ...
def PyErr_CheckSignals() -> int: ...
def PyList_GET_ITEM(items: list[Any], index: int) -> Address: ...
def calloc(count: int, size: int) -> Address: ...
def realloc(memory: Address, size: int) -> Address: ...
def free(memory: Address) -> None: ...
def memchr(memory: Address, byte: int, size: int) -> Address: ...
def memcpy(target: Address, source: Address, size: int) -> None: ...
def memset(target: Address, byte: int, size: int) -> None: ...
def fabs(value: float) -> float: ...
def lowest_bit(bits: Word) -> int: ...
