"""The places where pure functions can run: this process, local workers, or a Dask cluster."""

import logging
import os
import signal
import threading
import time
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, CancelledError, Executor, Future, wait
from contextlib import contextmanager
from importlib.metadata import version
from itertools import chain, islice
from typing import TypeVar

from aser_rdf.errors import AserError, UsageError
from aser_rdf.extras import install_command

log = logging.getLogger(__name__)

Tag = TypeVar("Tag")
Job = TypeVar("Job")
Result = TypeVar("Result")

#: Jobs in flight for each worker: one running and one waiting.
QUEUE_DEPTH = 2

_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class JobPool:
    """Runs jobs in this process. Its subclasses run them elsewhere."""

    size = 1

    def run(self, function: Callable[[Job], Result], jobs: Iterable[tuple[Tag, Job]]) -> Generator[tuple[Tag, Result]]:
        """Yield each job's result as it is finished, beside the tag that the job came with."""
        return ((tag, function(job)) for tag, job in jobs)


class _Workers(JobPool):
    def __init__(self, executor: Executor, size: int) -> None:
        self.executor, self.size = executor, size

    def run(self, function: Callable[[Job], Result], jobs: Iterable[tuple[Tag, Job]]) -> Generator[tuple[Tag, Result]]:
        waiting = iter(jobs)
        running: dict[Future[Result], tuple[Tag, Job]] = {}
        while True:
            unsent = list(islice(waiting, QUEUE_DEPTH * self.size - len(running)))
            if not (unsent or running):
                return
            try:
                while unsent:
                    future = self.executor.submit(function, unsent[0][1])
                    running[future] = unsent.pop(0)
                for finished in wait(running, return_when=FIRST_COMPLETED).done:
                    result = finished.result()
                    yield running.pop(finished)[0], result
            except BrokenExecutor:
                if not self.restart():
                    raise
                waiting, running = chain(running.values(), unsent, waiting), {}

    def restart(self) -> bool:
        """Replace an executor that has broken, if that is possible."""
        return False


class _Processes(_Workers):
    def __init__(self, size: int, restarts: int) -> None:
        super().__init__(_start_processes(size), size)
        self._restarts = restarts

    def restart(self) -> bool:
        if not self._restarts:
            return False
        log.warning("a worker process died; starting the workers again")
        self._restarts -= 1
        self.executor.shutdown(kill_workers=True)  # type: ignore[call-arg]
        self.executor = _start_processes(self.size)
        return True


@contextmanager
def open_pool(workers: int, scheduler: str | None, *, restarts: int = 0) -> Iterator[JobPool]:
    """Local workers are started again ``restarts`` times if one dies. Dask itself gives its jobs to the others."""
    if scheduler is not None:
        with _cluster(scheduler) as (executor, size):
            yield _Workers(executor, size)
    elif workers == 1:
        yield JobPool()
    else:
        pool = _Processes(workers, restarts)
        try:
            yield pool
        except BrokenExecutor as error:
            raise AserError(
                "a worker process died, perhaps for lack of memory; run the command again, "
                "with fewer --workers if it recurs"
            ) from error
        finally:
            pool.executor.shutdown(kill_workers=True)  # type: ignore[call-arg]


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _start_processes(workers: int) -> Executor:
    # Unlike multiprocessing, loky starts clean processes without running the caller's script again.
    from loky import ProcessPoolExecutor

    # It replaces a worker that has grown by 300 MB, as one does over millions of words. Nothing is lost by that.
    warnings.filterwarnings("ignore", "A worker (stopped|was restarted) while", module="loky")
    executor: Executor = ProcessPoolExecutor(
        workers, initializer=_follow_parent, initargs=(os.getpid(),), env=_ONE_THREAD
    )
    return executor


def _follow_parent(parent: int) -> None:
    """Leave Ctrl-C to the parent, and exit if it is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, int]]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise AserError(f"--scheduler needs the cluster extra; run: {install_command('cluster')}") from None
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except ValueError as error:
        raise UsageError(f"{address} is not a Dask scheduler's address ({error}); try tcp://HOST:8786") from None
    except OSError as error:
        raise AserError(f"cannot reach the Dask scheduler at {address} ({error})") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=60)
            versions = set(client.run(version, "aser-rdf").values())
            if versions != {version("aser-rdf")}:
                raise AserError(f"the workers at {address} run aser-rdf {', '.join(versions)}; install this release")
            yield client.get_executor(pure=False), sum(client.nthreads().values())
        except (KilledWorker, CancelledError, OSError, ImportError) as error:
            raise AserError(f"the cluster at {address} failed ({error}); run the command again") from error
