"""Runs a task on many files, in bounded memory, and survives a decoder that crashes."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from functools import cached_property
from typing import Any, TypeVar

from photogrove.ingest.executors import ClusterExecutors, Executors, LocalExecutors
from photogrove.ingest.tasks import Failure, load_libraries, run_batch
from photogrove.sources.photo_file import PhotoFile
from photogrove.version import __version__

R = TypeVar("R")
Job = tuple[PhotoFile, *tuple[Any, ...]]
"""A task's arguments."""

# A batch is large enough to pay for its trip to a worker, and small enough to share out evenly.
_BATCH_FILES = 48
_BATCH_BYTES = 3_000_000
_FEWEST_BATCHES = 64
_BATCHES_AHEAD = 3


class Workers:
    """No process starts until there is a task for it."""

    def __init__(self, jobs: int | None, scheduler: str | None, files: int) -> None:
        self._jobs, self._scheduler, self._files = jobs, scheduler, files

    @cached_property
    def _executors(self) -> Executors:
        if self._scheduler:
            return ClusterExecutors(self._scheduler)
        return LocalExecutors(self._jobs, self._files)

    def warm_up(self, files: int) -> None:
        """Have workers load their libraries now, while the caller loads its own."""
        for _ in range(min(files, self._executors.size)):
            self._executors.executor(alone=False).submit(load_libraries)

    def map(
        self, task: Callable[..., R | Failure], jobs: Iterable[Job]
    ) -> Iterator[tuple[Job, R | Failure]]:
        """In the order given. `jobs` is drawn on only as workers need it."""
        running: deque[tuple[list[Job], Future[list[R | Failure]]]] = deque()
        for batch in _batches(jobs, min(_BATCH_FILES, 1 + self._files // _FEWEST_BATCHES)):
            running.append((batch, self._submit(task, batch)))
            if len(running) > _BATCHES_AHEAD * self._executors.size:
                yield from self._collect(task, *running.popleft())
        while running:
            yield from self._collect(task, *running.popleft())

    def close(self) -> None:
        """A later task starts them again."""
        if executors := vars(self).pop("_executors", None):
            executors.close()

    def _submit(
        self, task: Callable[..., R | Failure], batch: Sequence[Job], *, alone: bool = False
    ) -> Future[list[R | Failure]]:
        while True:
            try:
                return self._executors.executor(alone=alone).submit(
                    run_batch, __version__, task, batch
                )
            except self._executors.crash:
                continue  # it broke just now, so the next call replaces it

    def _collect(
        self, task: Callable[..., R | Failure], batch: list[Job], future: Future[list[R | Failure]]
    ) -> Iterator[tuple[Job, R | Failure]]:
        try:
            results = future.result()
        except self._executors.crash:
            results = [self._run_alone(task, job) for job in batch]
        for job, result in zip(batch, results, strict=True):
            if isinstance(result, Failure) and result.unreadable:
                self._executors.check_unreadable(job[0])
            yield job, result

    def _run_alone(self, task: Callable[..., R | Failure], job: Job) -> R | Failure:
        try:
            return self._submit(task, [job], alone=True).result()[0]
        except self._executors.crash:
            return Failure("it crashed the decoder, or memory ran out")


def _batches(jobs: Iterable[Job], longest: int) -> Iterator[list[Job]]:
    batch: list[Job] = []
    size = 0
    for job in jobs:
        batch.append(job)
        size += job[0].size
        if len(batch) == longest or size >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
