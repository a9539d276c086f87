"""Writes output so that nothing is ever half-written and no input is overwritten."""

import errno
import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

StrPath = str | os.PathLike[str]
DRAFT = ".part"


def check_output(path: StrPath, inputs: Iterable[StrPath] = ()) -> None:
    """Raise OSError if `path` is an input or cannot be written. Call it before long work."""
    with suppress(FileNotFoundError):
        os.stat(path)  # a loop of links, for one, is named here
    target = Path(path)
    if target.is_dir() or os.fspath(path).endswith(("/", os.sep)):
        raise OSError(errno.EISDIR, "this is a folder; name a file", str(path))
    if target.exists() and any(Path(each).exists() and target.samefile(each) for each in inputs):
        raise OSError(errno.EEXIST, "this is an input; name another file for the output", str(path))
    if target.exists() and not os.access(target, os.W_OK):  # replacing it would not be refused
        raise OSError(errno.EACCES, "it is read-only", str(path))
    if _is_stream(target):
        return
    if not (folder := target.resolve().parent).is_dir():
        raise OSError(errno.ENOENT, "its folder does not exist", str(path))
    if not os.access(folder, os.W_OK):
        raise OSError(errno.EACCES, "its folder is read-only", str(path))


def check_outputs(paths: Iterable[StrPath], inputs: Collection[StrPath]) -> None:
    """`check_output` for each path, and that no two are the same file."""
    taken = set()
    for path in paths:
        check_output(path, inputs)
        if (target := Path(path).resolve()) in taken:
            raise OSError(errno.EEXIST, "each output needs a file of its own", str(path))
        taken.add(target)


@contextmanager
def replacing(path: StrPath, inputs: Iterable[StrPath] = ()) -> Iterator[BinaryIO]:
    """A stream whose contents become `path` when the block ends without an error."""
    check_output(path, inputs)
    target = Path(path)
    try:
        with target.open("wb") if _is_stream(target) else _draft_of(target.resolve()) as stream:
            yield stream
    except OSError as error:
        if error.errno and (error.filename is None or str(error.filename).endswith(DRAFT)):
            raise OSError(error.errno, error.strerror, str(path)) from error
        raise


@contextmanager
def _draft_of(target: Path) -> Iterator[BinaryIO]:
    draft = target.with_name(f".gridescape-{os.urandom(6).hex()}{DRAFT}")
    try:
        with draft.open("xb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _is_stream(target: Path) -> bool:
    """A pipe or a device, which cannot be replaced."""
    return target.exists() and not target.is_file()
