"""The two places where tasks run, local processes and a Dask cluster, behind one interface."""

import os
import signal
import sys
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor
from contextlib import contextmanager
from multiprocessing import resource_tracker
from typing import TYPE_CHECKING, Protocol

from photogrove.errors import PhotogroveError, UsageError
from photogrove.ingest.tasks import start_worker
from photogrove.sources.photo_file import PhotoFile

if TYPE_CHECKING:
    from loky import ProcessPoolExecutor

_ONE_THREAD = dict.fromkeys(
    ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"], "1"
)
# Pillow then reuses a large image's memory for the next: 6% of the time for HEIC, PNG and TIFF.
_KEEP_BLOCKS = {"PILLOW_BLOCKS_MAX": "6"}
_CLUSTER_PATIENCE = 30  # seconds


class Executors(Protocol):
    size: int
    """How many tasks run at once."""
    crash: type[BaseException]
    """What a task raises when its process dies."""

    def executor(self, *, alone: bool) -> Executor:
        """With `alone`, one where a crash can only be the task's own doing."""

    def check_unreadable(self, file: PhotoFile) -> None:
        """Raise if a worker's failure to read this file is not the file's fault."""

    def close(self) -> None: ...


class LocalExecutors:
    """loky spawns fresh interpreters everywhere, without running the caller's script again."""

    crash: type[BaseException] = BrokenExecutor

    def __init__(self, jobs: int | None, most_useful: int) -> None:
        from loky import cpu_count

        self.size: int = min(jobs or cpu_count(), most_useful)
        self._pools: dict[bool, ProcessPoolExecutor] = {}

    def executor(self, *, alone: bool) -> Executor:
        from loky import ProcessPoolExecutor

        if alone not in self._pools or self._pools[alone]._flags.broken:
            self._pools[alone] = ProcessPoolExecutor(
                1 if alone else self.size,
                initializer=start_worker,
                initargs=(os.getpid(),),
                env=_ONE_THREAD | _KEEP_BLOCKS,
            )
            with _interrupts_held():  # the first task starts the workers
                self._pools[alone].submit(os.getpid)
        pool: Executor = self._pools[alone]
        return pool

    def check_unreadable(self, file: PhotoFile) -> None:
        """Local workers see what we see."""

    def close(self) -> None:
        for pool in self._pools.values():
            pool.shutdown(kill_workers=True)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Workers inherit this, so one that is still starting prints no traceback on Ctrl-C."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # which would end the hold, if the first worker did it
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


class ClusterExecutors:
    def __init__(self, address: str) -> None:
        try:
            from distributed import Client, KilledWorker
        except ImportError:
            raise UsageError(
                '--scheduler needs an extra: in your clone of photogrove, pip install ".[cluster]"'
            ) from None
        self.crash: type[BaseException] = KilledWorker
        try:
            self._client = Client(address, timeout=_CLUSTER_PATIENCE, set_as_default=False)
        except (OSError, ValueError) as error:
            raise PhotogroveError(f"No Dask scheduler answers at {address}: {error}") from None
        try:
            self._client.wait_for_workers(1, timeout=_CLUSTER_PATIENCE)
        except TimeoutError:
            self.close()
            raise PhotogroveError(f"{address} has no workers: start `dask worker`.") from None
        self.size: int = sum(self._client.nthreads().values())

    def executor(self, *, alone: bool) -> Executor:
        """Dask blames a task only after it has killed several workers, so one executor serves."""
        executor: Executor = self._client.get_executor(pure=False)
        return executor

    def check_unreadable(self, file: PhotoFile) -> None:
        if os.access(file.location, os.R_OK):
            raise PhotogroveError(
                f"A Dask worker cannot read {os.fsdecode(file.location)}. "
                "Mount the photos at that same path on every worker."
            )

    def close(self) -> None:
        self._client.close()
