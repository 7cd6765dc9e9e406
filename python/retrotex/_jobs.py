"""Runs a long call on another thread, so that this one can take Ctrl-C and run the caller's functions."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from queue import Empty, SimpleQueue
from threading import Event, Thread
from typing import ParamSpec, TypeVar

from . import _core
from ._records import Record, Summary

OnProgress = Callable[[int, int], object]

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")
_CANCEL_CHECK_SECONDS = 0.05


def run_job(
    work: Callable[[_core.Job], _Result],
    cancel: Event | None,
    on_progress: OnProgress | None,
    on_record: Callable[[Record], object] | None = None,
    on_pass: Callable[[Summary], object] | None = None,
) -> _Result:
    """Whatever interrupts the wait, the work has stopped by the time that this ends."""
    calls: SimpleQueue[Callable[[], object] | None] = SimpleQueue()

    def queued(function: Callable[_Arguments, object] | None) -> Callable[_Arguments, object] | None:
        if function is None:
            return None
        return lambda *arguments, **keywords: calls.put(partial(function, *arguments, **keywords))

    def heed_cancel() -> None:
        if cancel is not None and cancel.is_set():
            job.cancel()

    def run() -> None:
        try:
            result.set_result(work(job))
        except BaseException as error:
            result.set_exception(error)
        calls.put(None)

    job = _core.Job(queued(on_record), queued(on_progress), queued(on_pass))
    result: Future[_Result] = Future()
    heed_cancel()
    # A ThreadPoolExecutor would refuse work once the main thread has ended.
    worker = Thread(target=run, name="retrotex")
    try:
        worker.start()
        while True:
            try:
                call = calls.get(timeout=_CANCEL_CHECK_SECONDS)
            except Empty:
                call = heed_cancel
            if call is None:
                return result.result()
            call()
            heed_cancel()
    finally:
        job.cancel()
        if worker.ident is not None:
            worker.join()
