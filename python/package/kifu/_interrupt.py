"""Ctrl-C for a table that is read on a thread of DuckDB's or Arrow's own.

Only the main thread runs signal handlers, and it is then waiting, in C, for that very thread. But
the interpreter also writes each signal to a wake-up socket, which any thread can read.
"""

import atexit
import contextlib
import signal
import socket
import threading

_sockets: list[socket.socket] = []
_presses = 0


def is_main_thread() -> bool:
    return threading.get_ident() == threading.main_thread().ident


def listen() -> None:
    """Takes the process's one wake-up socket, unless something such as asyncio has it."""
    if not is_main_thread():
        return
    if not _sockets:
        ends = socket.socketpair()
        for end in ends:
            end.setblocking(False)
        _sockets.extend(ends)
        atexit.register(_close)
    _swap(-1, _sockets[1].fileno())


def _close() -> None:
    _swap(_sockets[1].fileno(), -1)
    while _sockets:
        _sockets.pop().close()


def _swap(old: int, new: int) -> None:
    """Sets the wake-up socket if it is `old`. The only way to see it is to replace it."""
    found = signal.set_wakeup_fd(new, warn_on_full_buffer=False)
    if found not in (old, new):
        signal.set_wakeup_fd(found)


def presses() -> int:
    """Counts the times that Ctrl-C was pressed."""
    global _presses
    if not _sockets:
        return 0
    with contextlib.suppress(BlockingIOError):
        while numbers := _sockets[0].recv(4096):
            if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
                _presses += numbers.count(signal.SIGINT)
    return _presses
