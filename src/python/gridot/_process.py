"""The pipe to `gridot env`. src/apps/cli/commands/env.ts describes its messages."""

import json
import os
import shutil
import struct
import subprocess
import sys
import weakref
from contextlib import suppress
from io import BufferedReader
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any, cast

import numpy as np

JSON, BYTES, ERROR = range(3)
HEAD = struct.Struct("<II")
MOST_PIPE_BYTES = 1 << 20
ERROR_TAIL_BYTES = 2000


class GridotError(Exception):
    """A mistake in a game or in a request, or the end of the process that ran the game."""


def _command(cwd: Path) -> list[str]:
    folders = [folder / "node_modules" / ".bin" for folder in (cwd, *cwd.parents)]
    path = os.pathsep.join([*map(str, folders), os.environ.get("PATH", "")])
    program = os.environ.get("GRIDOT") or shutil.which("gridot", path=path)
    if not program:
        raise GridotError("cannot find the gridot program; install it with npm, or name it in the variable GRIDOT")
    return ["node", program] if program.endswith("js") else [program]


def _end(child: subprocess.Popen[bytes], errors: IO[bytes], owner: int) -> None:
    # A forked copy of this object must leave its parent's process alone.
    if os.getpid() != owner:
        return
    child.kill()
    with suppress(OSError):
        child.__exit__(None, None, None)
    child.wait()
    errors.close()


class Process:
    """Ends when it is closed or dropped. If Python is killed, the closed pipe ends it."""

    def __init__(self, cwd: Path) -> None:
        command = [*_command(cwd), "env"]
        self._errors = TemporaryFile()
        try:
            self._child = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._errors,
                cwd=cwd,
                # Ctrl-C is for Python, which may want to go on afterwards.
                start_new_session=True,
            )
        except OSError as error:
            self._errors.close()
            raise GridotError(f"cannot start {command[0]}: {error.strerror}") from error
        self._requests = cast(IO[bytes], self._child.stdin)
        self._replies = cast(BufferedReader, self._child.stdout)
        self._is_waiting = False
        self.close = weakref.finalize(self, _end, self._child, self._errors, os.getpid())

    def expect_replies_of(self, size: int) -> None:
        """Enlarges the pipe so that a reply fits in one write. That only saves time, so a refusal is ignored."""
        if sys.platform == "linux":
            import fcntl

            wanted = min(HEAD.size + size + os.sysconf("SC_PAGE_SIZE"), MOST_PIPE_BYTES)
            with suppress(OSError):
                if wanted > fcntl.fcntl(self._replies, fcntl.F_GETPIPE_SZ):
                    fcntl.fcntl(self._replies, fcntl.F_SETPIPE_SZ, wanted)

    def ask(self, request: dict[str, Any]) -> Any:
        return self.exchange(JSON, to_json(request).encode())

    def exchange(self, kind: int, body: bytes) -> Any:
        """The reply, as a JSON value or a bytearray."""
        if self._is_waiting:
            self.close()
            raise GridotError("this environment was interrupted in the middle of a step; make a new one")
        if not self.close.alive:
            raise GridotError("this environment is closed")
        self._is_waiting = True
        try:
            self._requests.write(HEAD.pack(kind, len(body)) + body)
            self._requests.flush()
            kind, length = HEAD.unpack(self._read(HEAD.size))
            reply = self._read(length)
        except (OSError, EOFError):
            self._is_waiting = False
            raise self._exit_error() from None
        self._is_waiting = False
        if kind == ERROR:
            raise GridotError(reply.decode())
        return json.loads(reply) if kind == JSON else reply

    def _read(self, length: int) -> bytearray:
        data = bytearray(length)
        if self._replies.readinto(data) < length:
            raise EOFError
        return data

    def _exit_error(self) -> GridotError:
        status = self._child.wait()
        self._errors.seek(max(0, self._errors.seek(0, os.SEEK_END) - ERROR_TAIL_BYTES))
        words = self._errors.read().decode(errors="replace").strip()
        self.close()
        cause = f"was ended by signal {-status}" if status < 0 else f"ended with status {status}"
        return GridotError(f"the gridot process {cause}" + (f": {words}" if words else ""))


def to_json(value: Any) -> str:
    return json.dumps(value, default=_plain)


def _plain(value: Any) -> Any:
    """What JSON takes in place of a path, a range or a numpy value."""
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, (range, np.ndarray, np.generic)):
        return np.asarray(value).tolist()
    raise GridotError(f"an option cannot be a {type(value).__name__}; use numbers, text, lists and dictionaries")
