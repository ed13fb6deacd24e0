"""Compiled kernels on disk, in the user's cache folder or in `BOUGHS_CACHE`.

    file name   module - hash of (libraries, CPU, bounds checks, where Boughs is installed)
    contents    SHA-256 of the rest | newline | JSON: entries, sources' hashes | newline | object

A file that is damaged, or older than one of its sources, counts as absent.
"""

import hashlib
import json
import os
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import llvmlite

from boughs.native import target

SYMBOL_PREFIX = "boughs_"


class Compiled(NamedTuple):
    code: bytes
    entries: dict[str, list[str]]
    sources: dict[str, str]


def pack(compiled: Compiled) -> bytes:
    body = json.dumps([compiled.entries, compiled.sources]).encode() + b"\n" + compiled.code
    return _digest(body).encode() + b"\n" + body


def unpack(data: bytes) -> Compiled | None:
    digest, _, body = data.partition(b"\n")
    if digest != _digest(body).encode():
        return None
    header, _, code = body.partition(b"\n")
    return Compiled(code, *json.loads(header))


def read(module: str) -> Compiled | None:
    with suppress(OSError):
        compiled = unpack(_path(module).read_bytes())
        if compiled and all(digest_of(path) == was for path, was in compiled.sources.items()):
            return compiled
    return None


def write(module: str, compiled: Compiled) -> None:
    """Keep a kernel if the folder allows. Readers see the old file or the new, never a part."""
    import tempfile

    path = _path(module)
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as drafts:
            draft = Path(drafts, path.name)
            draft.write_bytes(pack(compiled))
            draft.replace(path)


def digest_of(path: str | Path) -> str:
    return _digest(Path(path).read_bytes())


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _path(module: str) -> Path:
    setting = [
        _numba_version(),
        llvmlite.__version__,
        target.cpu(),
        target.checks_bounds(),
        __file__,
    ]
    return _folder() / f"{module}-{_digest(repr(setting).encode())[:16]}.kernel"


def _folder() -> Path:
    if chosen := os.environ.get("BOUGHS_CACHE"):
        return Path(chosen)
    import platformdirs

    return platformdirs.user_cache_path("boughs", appauthor=False)


def _numba_version() -> str:
    """Stands for Numba's version without importing Numba or `importlib.metadata`, both slow."""
    numba = find_spec("numba")
    with suppress(OSError):
        if numba and numba.origin:
            return digest_of(Path(numba.origin).with_name("_version.py"))
    from importlib.metadata import version

    return version("numba")
