"""The entry point, and the one place where errors become messages and exit statuses."""

import errno
import io
import logging
import os
import signal
import sys
import traceback
from typing import NoReturn

from cyclopts import App, CycloptsError, Parameter

from rbpkit.cli.audit import audit
from rbpkit.cli.benchmark import benchmark
from rbpkit.cli.data import data
from rbpkit.cli.evaluate import evaluate
from rbpkit.cli.models import models
from rbpkit.cli.scan import scan
from rbpkit.cli.score import score
from rbpkit.cli.train import train
from rbpkit.core.errors import InputError
from rbpkit.core.version import VERSION

DONE, OUR_FAULT, BAD_INPUT, INTERRUPTED = 0, 1, 2, 130

app = App(
    name="rbpkit",
    help="Which proteins bind an RNA, and where.",
    version=VERSION,
    help_format="plaintext",
    default_parameter=Parameter(negative=()),
    suppress_keyboard_interrupt=False,
    result_action="return_none",
)
app.command(scan, sort_key=1)
app.command(score, sort_key=2)
app.command(models, sort_key=3)
app.command(train, sort_key=4)
app.command(evaluate, sort_key=5)
app.command(audit, sort_key=6)
app.command(benchmark, sort_key=7)
data.sort_key = 8
app.command(data)


class _StandardError(logging.Handler):
    """Looks up sys.stderr for each message, since a progress bar replaces it."""

    def emit(self, record: logging.LogRecord) -> None:
        print(f"rbpkit: {record.getMessage()}", file=sys.stderr)


def main() -> NoReturn:
    log = logging.getLogger("rbpkit")
    log.addHandler(_StandardError())
    log.setLevel(logging.INFO)
    log.propagate = False
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # a scheduler's kill cleans up too
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    sys.exit(_run(log))


def _run(log: logging.Logger) -> int:
    try:
        app(exit_on_error=False, print_error=False)
        sys.stdout.flush()
    except CycloptsError as error:
        log.error("error: %s See 'rbpkit --help'.", error)
        return BAD_INPUT
    except InputError as error:
        log.error("error: %s", error)
        return BAD_INPUT
    except KeyboardInterrupt:
        log.error("interrupted")
        return INTERRUPTED
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # nothing left to flush
        if error.errno == errno.EPIPE:
            return DONE
        log.error("error: %s", error)
        return BAD_INPUT
    except Exception:
        log.error("%sThis is a fault in rbpkit. Please report it.", traceback.format_exc())
        return OUR_FAULT
    return DONE
