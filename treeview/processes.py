"""Child processes that are talked to through a pipe, and never outlive their parent."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from typing import Any, Protocol

from treeview.cores import use_one_core


class Channel(Protocol):
    """One end of a pipe; its class differs between systems."""

    def send(self, obj: object) -> None: ...
    def recv(self) -> Any: ...
    def poll(self) -> bool: ...
    def close(self) -> None: ...


class Child:
    """Runs `serve(channel, *arguments)`. Once it has died, our `channel` raises EOFError or OSError."""

    def __init__(self, serve: Callable[..., None], *arguments: object, has_children: bool = False) -> None:
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        self.channel: Channel = ours
        self._process = context.Process(target=_run, args=(serve, theirs, *arguments), daemon=not has_children)
        self._process.start()
        theirs.close()

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        """Hang up, and wait for the process to end."""
        self.channel.close()
        self._process.join()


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
