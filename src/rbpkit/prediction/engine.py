"""Runs an exported network over batches, on several threads."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from rbpkit.core.alphabet import encode
from rbpkit.core.errors import InputError
from rbpkit.core.topology import FLANK
from rbpkit.prediction.batches import Batch
from rbpkit.prediction.window_feed import WindowFeed

Scores = NDArray[np.float32]  # (positions, tracks)
Result = TypeVar("Result")

CHUNK_SIZE = 2_000  # windows per network call: its layers stay in the processor's cache
PIECE_SIZE = 32_000  # windows per task of a thread
_FED_PIECE_SIZE = 500  # for a network that reads one window at a time, and so is far slower
MAX_THREADS = 1_024
_PIECES_AHEAD = 4  # per thread: work that goes on while the caller handles a batch


def thread_count(asked: int | None) -> int:
    """As asked, or else the CPUs granted, which under a scheduler are fewer than the host has."""
    if asked is not None:
        if not 1 <= asked <= MAX_THREADS:
            raise InputError(f"--threads is {asked}. Give a number from 1 to {MAX_THREADS:,}.")
        return asked
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    granted = os.environ.get("SLURM_CPUS_PER_TASK", "")
    return min(count or 1, int(granted)) if granted.isdigit() else count or 1


class Engine:
    """An ONNX export, narrowed to some of its outputs.

    Each thread runs whole chunks on its own, which beats sharing one chunk between cores.
    """

    def __init__(
        self,
        export: bytes,
        outputs: Sequence[int] | None = None,
        threads: int | None = None,
        feed: WindowFeed | None = None,
    ) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(export, options, ["CPUExecutionProvider"])
        self._input, self._feed = self._session.get_inputs()[0].name, feed
        everything = list(range(self._session.get_outputs()[0].shape[-1]))
        chosen = everything if outputs is None else list(outputs)
        self._columns = slice(None) if chosen == everything else np.array(chosen)
        self.width = len(chosen)
        self.threads = thread_count(threads)

    def chunks(self, batch: Batch, start: int, stop: int) -> Iterator[tuple[int, Scores]]:
        """Yield (first window, scores) for a range of the batch's windows, a chunk at a time."""
        if self._feed:
            yield start, self._feed.scores(self._run, batch, start, stop)
            return
        codes = encode(batch.tape[start : stop + 2 * FLANK]).astype(np.int64)
        for at in range(0, stop - start, CHUNK_SIZE):
            scores = self._run(codes[None, at : at + CHUNK_SIZE + 2 * FLANK])
            yield start + at, scores[0, 0][:, self._columns]

    def _run(self, inputs: NDArray[Any]) -> NDArray[np.float32]:
        return np.asarray(self._session.run(None, {self._input: inputs})[0])

    def scores(self, batch: Batch, start: int, stop: int) -> Scores:
        """The scores of a range of the batch's windows."""
        return np.concatenate([scores for _, scores in self.chunks(batch, start, stop)])

    def map(
        self, work: Callable[[Batch, int, int], Result], batches: Iterable[Batch]
    ) -> Iterator[tuple[Batch, list[Result]]]:
        """Call `work(batch, start, stop)` on each piece of each batch; yield in input order."""
        size = _FED_PIECE_SIZE if self._feed else PIECE_SIZE
        pool = ThreadPoolExecutor(self.threads)
        waiting: deque[tuple[Batch, list[Future[Result]]]] = deque()

        def collect(pieces_to_leave: int) -> Iterator[tuple[Batch, list[Result]]]:
            while waiting and sum(len(each) for _, each in list(waiting)[1:]) >= pieces_to_leave:
                batch, futures = waiting.popleft()
                yield batch, [future.result() for future in futures]

        try:
            for batch in batches:
                futures = [
                    pool.submit(work, batch, start, min(start + size, batch.windows))
                    for start in range(0, batch.windows, size)
                ]
                waiting.append((batch, futures))
                yield from collect(self.threads * _PIECES_AHEAD)
            yield from collect(0)
        finally:
            pool.shutdown(cancel_futures=True)
