import os
import signal
import threading

import pytest

from tabdown.cli.pool import MEMORY_BYTES, Job, run_jobs

pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")


def crash(result):
    os.kill(os.getpid(), signal.SIGKILL)


def hang(result):
    threading.Event().wait()


def exhaust_memory(result):
    return {"size": len(bytearray(MEMORY_BYTES))}


def fail(result):
    raise KeyError(result.markdown)


@pytest.mark.parametrize(
    ("fault", "code"),
    [(crash, "crashed"), (hang, "stalled"), (exhaust_memory, "out-of-memory"), (fail, "failed")],
)
def test_a_fault_costs_one_file(fault, code):
    jobs = [Job(b"secret words", {}, fault), Job(b"next", {})]
    reports = dict(run_jobs(jobs, processes=1, stall_seconds=3 if fault is hang else 60))
    assert reports[0]["error"]["code"] == code
    assert "secret" not in reports[0]["error"]["message"]
    assert reports[1]["markdown"] == "next\n"
