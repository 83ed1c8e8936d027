"""Child processes that are talked to through a pipe, and never outlive their parent."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from multiprocessing.connection import wait
from typing import Any, Protocol

from treeview.cores import use_one_core


class Channel(Protocol):
    """One end of a pipe; its class differs between systems."""

    def send(self, obj: object) -> None: ...
    def recv(self) -> Any: ...


class Child:
    """Runs `serve(channel, *arguments)`. Once it has died, `send` and `receive` raise EOFError or OSError.

    On Windows, the pipe of a child that dies while starting stays open. So `receive` watches the process too, and
    nothing is to be sent to a child until it has spoken.
    """

    def __init__(self, serve: Callable[..., None], *arguments: object, has_children: bool = False) -> None:
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        self._channel = ours
        self._process = context.Process(target=_run, args=(serve, theirs, *arguments), daemon=not has_children)
        with _deaf_to_interrupts():
            self._process.start()
        theirs.close()

    def send(self, message: object) -> None:
        self._channel.send(message)

    def poll(self, seconds: float | None = 0) -> bool:
        """Whether `receive` would return or raise at once."""
        return bool(wait([self._channel, self._process.sentinel], seconds))

    def receive(self) -> Any:
        self.poll(None)
        if not self._channel.poll():
            raise EOFError
        return self._channel.recv()

    def hang_up(self) -> None:
        self._channel.close()

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        self.hang_up()
        self._process.join()


@contextmanager
def _deaf_to_interrupts() -> Iterator[None]:
    """A child inherits this where it can, so that Ctrl+C while it is starting prints no traceback."""
    with ExitStack() as undo:
        if threading.current_thread() is threading.main_thread():
            undo.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.SIG_IGN))
        yield


def _run(serve: Callable[..., None], *arguments: object) -> None:
    use_one_core()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's business
    threading.Thread(target=_end_with_parent, daemon=True).start()
    serve(*arguments)


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
