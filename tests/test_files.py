"""Output is whole or absent, and replaces only what it may."""

import errno
import os
from pathlib import Path

import pytest

from gridescape.files import replacing


@pytest.fixture
def kept(tmp_path):
    path = tmp_path / "kept.txt"
    path.write_text("before")
    return path


def write(path):
    with replacing(path) as stream:
        stream.write(b"after")


def test_a_failed_write_leaves_the_old_file_and_no_draft(kept):
    def fail_midway():
        with replacing(kept) as stream:
            stream.write(b"half")
            raise OSError(errno.ENOSPC, "full")

    with pytest.raises(OSError, match=r"kept\.txt"):
        fail_midway()
    assert [path.read_text() for path in kept.parent.iterdir()] == ["before"]


@pytest.mark.parametrize("locked", [Path.is_file, Path.is_dir])
def test_what_is_read_only_is_refused(kept, monkeypatch, locked):
    monkeypatch.setattr(
        os, "access", lambda path, mode: not locked(path)
    )  # root may write anything
    with pytest.raises(PermissionError, match="read-only"):
        write(kept)
    assert kept.read_text() == "before"


def test_a_link_is_written_through_and_a_loop_is_named(kept):
    link, loop = kept.with_name("link"), kept.with_name("loop")
    link.symlink_to(kept)
    loop.symlink_to(loop)
    write(link)
    assert (link.is_symlink(), kept.read_text()) == (True, "after")
    with pytest.raises(OSError, match="symbolic links"):
        write(loop)
