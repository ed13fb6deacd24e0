"""Replies on their way out: promptly, but without a system call for every line."""

from contextlib import nullcontext
from threading import Lock, Timer
from typing import BinaryIO

from boughs.cli.progress import Progress

SECONDS_HELD = 0.02
BYTES_HELD = 1 << 16


class Printer:
    def __init__(self, stream: BinaryIO, progress: Progress) -> None:
        self._stream = stream
        self._make_way = progress.aside if stream.isatty() else nullcontext
        self._held = bytearray()
        self._lock = Lock()
        self._timer: Timer | None = None
        self._failure: OSError | None = None

    def write(self, data: bytes) -> None:
        with self._lock:
            self._held += data
            is_full = len(self._held) >= BYTES_HELD
            if not (is_full or self._timer):
                self._timer = Timer(SECONDS_HELD, self._send)
                self._timer.start()
        if is_full or self._failure:
            self.flush()

    def flush(self) -> None:
        """Send what is held. A failure is raised here, even if the timer's thread met it."""
        self._send()
        if self._failure:
            raise self._failure

    def _send(self) -> None:
        with self._lock:
            if self._timer:
                self._timer.cancel()
            self._timer = None
            data, self._held = self._held, bytearray()
            if data and not self._failure:
                try:
                    with self._make_way():
                        self._stream.write(data)
                        self._stream.flush()
                except OSError as error:
                    self._failure = error
