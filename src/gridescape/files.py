"""Writes output so that nothing is ever half-written and no input is overwritten."""

import errno
import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

StrPath = str | os.PathLike[str]


def check_output(path: StrPath, inputs: Iterable[StrPath] = ()) -> None:
    """Raise OSError if `path` is an input or cannot be a file. Call it before long work."""
    target = Path(path)
    if target.is_dir():
        raise OSError(errno.EISDIR, "this is a folder; name a file", str(path))
    if not target.resolve().parent.is_dir():
        raise OSError(errno.ENOENT, "its folder does not exist", str(path))
    if target.exists() and any(Path(each).exists() and target.samefile(each) for each in inputs):
        raise OSError(errno.EEXIST, "this is an input; name another file for the output", str(path))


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
    if Path(path).exists() and not Path(path).is_file():  # a pipe or device cannot be replaced
        with open(path, "wb") as stream:
            yield stream
        return
    target = Path(path).resolve()
    draft = target.with_name(f".gridescape-{os.urandom(6).hex()}.part")
    try:
        with draft.open("xb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    except OSError as error:
        if error.errno and error.filename in (None, str(draft)):
            raise OSError(error.errno, error.strerror, str(path)) from error
        raise
    finally:
        draft.unlink(missing_ok=True)
