"""A Dask cluster as the workers of `parallel.ordered_map`. Dask itself repeats the work of a worker that is lost."""

from __future__ import annotations

import logging
import pickle
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING, Any

from treeview import __version__
from treeview.parallel import ClusterError, WorkerDied, performed, unpacked

if TYPE_CHECKING:
    from distributed import Client, Future

CONNECTING = 10  # seconds
PATIENCE = 120  # seconds without any worker, in which a cluster that grows on demand can start one
GLANCE = 1  # seconds between two counts of the workers
_alone = threading.Lock()  # blocks and models are not thread-safe, and a worker may have many threads


class Cluster:
    """It connects when there is work for it."""

    is_wanted = True

    def __init__(self, address: str) -> None:
        self._address = address
        self._count, self._counted = 0, -float("inf")

    def count(self) -> int:
        if time.monotonic() > self._counted + GLANCE:
            with self._watching():
                self._count, self._counted = len(self._client.nthreads()), time.monotonic()
        return max(self._count, 1)

    def submit(self, call: Callable[[], object]) -> Future[bytes]:
        # As bytes, since Dask would look inside lists and tuples, and take a sentence for the name of a task.
        with self._watching():
            return self._client.submit(_perform, __version__, pickle.dumps(call), pure=False)

    def result(self, future: Future[bytes]) -> Any:
        due = time.monotonic() + PATIENCE
        with self._watching():
            while time.monotonic() < due:
                try:
                    reply = future.result(GLANCE)
                    break
                except TimeoutError:
                    self.count()
                    due = time.monotonic() + PATIENCE if self._count else due
            else:
                raise ClusterError(f"the cluster at {self._address} has had no worker for {PATIENCE} seconds")
        return unpacked(reply)

    def close(self) -> None:
        if "_client" in vars(self):
            self._client.close()

    @cached_property
    def _client(self) -> Client:
        try:
            from distributed import Client
        except ImportError as error:
            raise ClusterError("a cluster needs Dask: pip install 'prague-treeview[cluster]'") from error
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)  # what goes wrong is raised too
        try:
            return Client(self._address, timeout=CONNECTING, set_as_default=False)
        except (OSError, ValueError, RuntimeError) as error:
            raise ClusterError(f"no Dask scheduler can be reached at {self._address} ({error})") from error

    @contextmanager
    def _watching(self) -> Iterator[None]:
        client = self._client
        from distributed import KilledWorker

        try:
            yield
        except ClusterError:
            raise
        except KilledWorker as error:
            raise WorkerDied from error
        except Exception as error:  # Dask has no base class for its errors
            if isinstance(error, CancelledError | OSError) or client.status != "running":
                raise ClusterError(f"the connection to the scheduler at {self._address} was lost") from error
            cause = f"is Treeview {__version__} installed on the scheduler and on every worker?"
            raise ClusterError(f"the cluster at {self._address} cannot run the work ({error}); {cause}") from error


def _perform(version: str, call: bytes) -> bytes:
    if version != __version__:
        raise ClusterError(f"a worker has Treeview {__version__}, and this is {version}; they must match")
    with _alone:
        return performed(call)
