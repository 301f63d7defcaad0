"""From the paths that a user gives to streams of bytes: folders, archives and standard input."""

import gzip
import io
import os
import sys
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from pathlib import Path, PurePath
from typing import IO, Any, NamedTuple

from ruleatlas.records.limits import FREE_EXPANSION, MAX_DIRECTORY, MAX_EXPANSION, MAX_MEMBERS
from ruleatlas.records.reader import Unreadable

STANDARD_INPUT = "-"
BLOCK = 1 << 20


class File(NamedTuple):
    path: str
    named: bool
    """Whether the user named this very file, and not a folder that holds it."""


class Document(NamedTuple):
    """Something that may hold records: a plain file, the inside of a `.gz`, or one member of a `.zip`."""

    suffix: str
    open: Callable[[], AbstractContextManager[IO[bytes] | io.BufferedIOBase]]
    member: str | None = None


def find_files(path: str) -> Iterator[File]:
    """The file itself, or every file under a folder in order of name, less the hidden ones."""
    if path == STANDARD_INPUT or not os.path.isdir(path):  # noqa: PTH112 - Path("") would be "."
        yield File(path, named=True)
        return

    def keep(error: OSError) -> None:
        closed_folders.append(File(error.filename, named=True))

    closed_folders: list[File] = []
    for folder, folders, names in os.walk(path, onerror=keep):
        folders[:] = sorted(name for name in folders if not _is_hidden(name))
        found = (Path(folder, name) for name in sorted(names) if not _is_hidden(name))
        yield from (File(str(file), named=False) for file in found if file.is_file())
    yield from closed_folders


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "~$", "__MACOSX"))


def suffix_of(name: str) -> str:
    """The suffix that tells the format, which for `games.PGN.gz` is `.pgn`."""
    return PurePath(name.lower().removesuffix(".gz")).suffix


def open_file(path: str) -> AbstractContextManager[IO[bytes]]:
    return nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else Path(path).open("rb")


@contextmanager
def read_errors() -> Iterator[None]:
    """Turn whatever can go wrong with a disk or an archive into `Unreadable`."""
    try:
        yield
    except (EOFError, zlib.error, gzip.BadGzipFile, zipfile.BadZipFile, NotImplementedError) as error:
        raise Unreadable(f"the archive is damaged or cut short: {error}") from None
    except OSError as error:
        raise Unreadable((error.strerror or str(error)).lower()) from None
    except UnicodeError as error:
        raise Unreadable(f"the text cannot be decoded: {error}") from None


def documents(path: str, stream: IO[bytes]) -> Iterator[Document]:
    if path.lower().endswith(".zip"):
        yield from _members(stream)
    elif path.lower().endswith(".gz"):
        yield Document(suffix_of(path), partial(_gunzipped, stream))
    else:
        yield Document(suffix_of(path), lambda: nullcontext(stream))


def _refuse_bomb(packed: int, unpacked: int) -> None:
    if unpacked > max(FREE_EXPANSION, packed * MAX_EXPANSION):
        raise Unreadable(
            f"the archive unpacks past the limit of {MAX_EXPANSION} times its size; "
            "if you trust it, unpack it first"
        )


def _too_many_members() -> Unreadable:
    return Unreadable(
        f"the archive is past the limit of {MAX_MEMBERS:,} files, or of {MAX_DIRECTORY:,} bytes "
        "in its list of them; unpack it first"
    )


class _WatchedZip:
    """`ZipFile` takes its whole directory in one read, and then holds an object for each file in it."""

    def __init__(self, stream: IO[bytes]) -> None:
        self.stream = stream
        self.is_listed = False
        self.seek, self.tell, self.seekable = stream.seek, stream.tell, stream.seekable

    def read(self, size: int = -1, /) -> bytes:
        if size > MAX_DIRECTORY and not self.is_listed:
            raise _too_many_members()
        return self.stream.read(size)


def _members(stream: IO[bytes]) -> Iterator[Document]:
    packed = stream.seek(0, os.SEEK_END)
    watched = _WatchedZip(stream)
    with zipfile.ZipFile(watched) as archive:
        watched.is_listed = True
        if len(archive.infolist()) > MAX_MEMBERS:
            raise _too_many_members()

        # zipfile never gives more of a member than the size that the directory states.
        _refuse_bomb(packed, sum(member.file_size for member in archive.infolist()))

        for member in archive.infolist():
            name = member.filename
            if not name.endswith(("/", ".gz")) and not any(map(_is_hidden, PurePath(name).parts)):
                yield Document(suffix_of(name), partial(_unzipped, archive, member), name)


def _unzipped(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    if member.flag_bits & 1:
        raise Unreadable("the file is locked with a password; unpack it first")

    # The other methods unpack a whole block at once, however large it turns out to be.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Unreadable("the file is packed by another method than deflate; unpack it first")
    return archive.open(member)


def _gunzipped(stream: IO[bytes]) -> io.BufferedIOBase:
    """A gzip file does not state its size, so a quick trial finds a bomb before any of it is parsed."""
    with gzip.GzipFile(fileobj=stream) as trial:
        try:
            while trial.tell() <= FREE_EXPANSION and trial.read1(BLOCK):
                _refuse_bomb(stream.tell(), trial.tell())
        except EOFError:
            pass  # The games before the cut are still worth reading; the error comes again after them.

    stream.seek(0)
    return io.BufferedReader(_WatchedGzip(stream))


class _WatchedGzip(io.RawIOBase):
    def __init__(self, packed: IO[bytes]) -> None:
        self.packed = packed
        self.unpacked = gzip.GzipFile(fileobj=packed)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        count = self.unpacked.readinto1(buffer)
        _refuse_bomb(self.packed.tell(), self.unpacked.tell())
        return count
