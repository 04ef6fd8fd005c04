"""The decorators for all jitted code, with a cache that is never stale and never fatal.

numba checks only a kernel's own file, and so keeps a caller whose callee or constants changed in another one. Here
the cache folder is named after a hash of the kernel's module and all that it imports from its own package.
"""

import contextlib
import functools
import hashlib
import io
import os
import re
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterator
from numbers import Integral
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

__all__ = ["direct", "heapless_kernel", "inline_kernel", "inner_kernel", "kernel", "needs_compiling", "spliced_kernel"]

_Function = TypeVar("_Function", bound=Callable[..., Any])
_CHECKSUM_SIZE = 4
_IMPORT = re.compile(r"^(?:from +([\w.]+) +import +(\([^)]*\)|.*)|import +([\w.]+))", re.MULTILINE)


def kernel(function: _Function) -> _Function:
    """Compile a function with numba on its first call, and keep the machine code on disk where that is possible."""
    return _jit(function, inline=False)


def inline_kernel(function: _Function) -> _Function:
    """Make a kernel that is built into each of its callers.

    It suits a hot loop's helper, where passing arrays is the cost.
    """
    return _jit(function, inline=True)


def heapless_kernel(function: _Function) -> _Function:
    """Make a kernel that allocates no array and returns none, and so need not count references to those it is given.

    It suits kernels that hand a tuple of many arrays to one another, where the counting is most of the cost.
    """
    return _jit(function, inline=False, _nrt=False)


def inner_kernel(function: _Function) -> _Function:
    """Make a heapless kernel that only other kernels may call. Much of a compile is the way in from Python."""
    return _without_entry(function)


def spliced_kernel(function: _Function) -> _Function:
    """Make an inner kernel that is compiled as a part of its caller.

    It suits one with a single caller. The call is spared, and so is optimising all that it calls one time more.
    """
    return _without_entry(function, inline="always")


def direct(function: _Function) -> _Function:
    """Wrap a kernel for a Python caller who always passes the same types, with any integers as 64 bits wide.

    The types are worked out once. For a tuple of arrays, doing so on each call costs more than a short kernel does.
    """
    dispatcher: Any = function
    if not hasattr(dispatcher, "compile"):  # the JIT is off
        return function
    entry = None

    def call(*arguments: Any) -> Any:
        nonlocal entry
        if entry is None:
            types = (numba.int64 if isinstance(each, Integral) else numba.typeof(each) for each in arguments)
            entry = dispatcher.compile(tuple(types))
        return entry(*arguments)

    return cast(_Function, call)


def _jit(function: _Function, inline: bool, **options: bool) -> _Function:
    if numba.config.DISABLE_JIT:
        return function
    compiled = numba.njit(function, forceinline=inline, no_cfunc_wrapper=True, **options)
    _ignore_constants(compiled)
    folder = _cache_folder(function.__module__)
    if folder is not None:
        # numba reads the setting once, here; other users of numba in the process keep their own.
        previous, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            compiled.enable_caching()
            _forgive_disk_errors(compiled._cache)
            _add_checksums(compiled._cache._cache_file)
        except (OSError, RuntimeError):
            pass
        finally:
            numba.config.CACHE_DIR = previous
    return cast(_Function, compiled)


def _without_entry(function: _Function, **options: str) -> _Function:
    """It needs no cache, as its callers' holds its code."""
    if numba.config.DISABLE_JIT:
        return function
    compiled = numba.njit(function, no_cpython_wrapper=True, no_cfunc_wrapper=True, _nrt=False, **options)
    _ignore_constants(compiled)
    return cast(_Function, compiled)


def _ignore_constants(dispatcher: Any) -> None:
    """Compile a kernel once for all its callers. numba would do so again for each constant that one of them passes."""
    template = dispatcher.get_call_template
    dispatcher.get_call_template = lambda types, named: template(tuple(map(numba.types.unliteral, types)), named)


def needs_compiling(function: Callable[..., Any]) -> bool:
    """Say whether the first call of a kernel will have to wait for the compiler."""
    dispatcher: Any = function
    if not hasattr(dispatcher, "signatures") or dispatcher.signatures:
        return False
    try:
        return not dispatcher._cache._cache_file._load_index()
    except Exception:  # no cache, or a damaged one
        return True


def _forgive_disk_errors(cache: Any) -> None:
    """Make a full disk or a damaged cache file cost a compile, where numba would raise."""
    load, save = cache.load_overload, cache.save_overload

    def load_or_forget(*arguments: Any) -> Any:
        try:
            return load(*arguments)
        except Exception:  # unpickling damaged bytes can raise anything
            with contextlib.suppress(OSError):
                cache.flush()
            return None

    def save_if_possible(*arguments: Any) -> None:
        with contextlib.suppress(Exception):
            save(*arguments)

    cache.load_overload, cache.save_overload = load_or_forget, save_if_possible


def _add_checksums(files: Any) -> None:
    """End each cache file with a checksum, and refuse one that fails it: damaged machine code would crash when run.

    numba's files are pickles, and unpickling ignores what follows them.
    """
    open_for_write, load_index, load_data = files._open_for_write, files._load_index, files._load_data

    @contextlib.contextmanager
    def open_with_checksum(path: str) -> Iterator[io.BytesIO]:
        yield (content := io.BytesIO())
        with open_for_write(path) as file:
            file.write(content.getvalue() + _checksum(content.getvalue()))

    files._open_for_write = open_with_checksum
    files._load_index = lambda: load_index() if _is_intact(files._index_path) else {}
    files._load_data = lambda name: load_data(name) if _is_intact(files._data_path(name)) else None


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(content).to_bytes(_CHECKSUM_SIZE)


def _is_intact(path: str) -> bool:
    try:
        stored = Path(path).read_bytes()
    except OSError:
        return False
    return stored[-_CHECKSUM_SIZE:] == _checksum(stored[:-_CHECKSUM_SIZE])


@functools.cache
def _cache_folder(module: str) -> Path | None:
    file = getattr(sys.modules.get(module), "__file__", None)
    root = _cache_root()
    if file is None or root is None:
        return None
    digest = hashlib.sha256(f"{numba.__version__} {bool(numba.config.BOUNDSCHECK)}".encode())
    try:
        for source in _sources(module, Path(file)):
            digest.update(source)
    except OSError:
        return None
    return root / digest.hexdigest()[:16]


def _sources(module: str, file: Path) -> Iterator[bytes]:
    """Yield the text of a module, and of every module of its top-level package that it imports, however indirectly."""
    top = file.parents[module.count(".") + (file.stem == "__init__")]
    package = module.partition(".")[0]
    files = [file]
    for current in files:
        source = current.read_bytes()
        yield source
        for origin, names, plain in _IMPORT.findall(source.decode(errors="replace")):
            name = origin or plain
            if name.startswith("."):
                base = current.parents[len(name) - len(name.lstrip(".")) - 1].joinpath(*name.split("."))
            elif name.partition(".")[0] == package:
                base = top.joinpath(*name.split("."))
            else:
                continue
            for stem in (base, base / "__init__", *(base / each for each in re.findall(r"\w+", names))):
                if (found := stem.with_suffix(".py")) not in files and found.is_file():
                    files.append(found)


@functools.cache
def _cache_root() -> Path | None:
    for choose in (_user_folder, _private_temporary_folder):
        try:
            folder = choose()
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        except (OSError, RuntimeError):
            continue
        return folder
    return None


def _user_folder() -> Path:
    if numba.config.CACHE_DIR:
        base = Path(numba.config.CACHE_DIR)
    elif chosen := os.environ.get("LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME"):
        base = Path(chosen)
    else:
        base = Path.home() / ("Library/Caches" if sys.platform == "darwin" else ".cache")
    return base / "openrts" / "kernels"


def _private_temporary_folder() -> Path:
    """The cache holds code that gets run, so a folder that another user could write to is refused."""
    if sys.platform == "win32":
        return Path(tempfile.gettempdir()) / "openrts-kernels"
    folder = Path(tempfile.gettempdir()) / f"openrts-kernels-{os.getuid()}"
    folder.mkdir(mode=0o700, exist_ok=True)
    status = folder.lstat()
    if folder.is_symlink() or status.st_uid != os.getuid() or status.st_mode & 0o022:
        raise PermissionError(f"{folder} is not private")
    return folder
