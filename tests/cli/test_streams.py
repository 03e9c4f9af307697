"""Status 0 means that all was written, and no state of a stream gives a traceback."""

import os
import resource
import subprocess
import sys
from functools import partial

import pytest

from tests.command import CASES, COMMAND, ENVIRONMENT

TEXT = CASES / "bom-crlf.md"
INTERRUPTED_START = """
import runpy, sys
def interrupt(event, arguments):
    if event == "import" and arguments[0] == "tabdown.model":
        raise KeyboardInterrupt
sys.addaudithook(interrupt)
runpy.run_module("tabdown", run_name="__main__")
"""


def run(*arguments, command=COMMAND, env=ENVIRONMENT, **how):
    done = subprocess.run([*command, *arguments], stderr=subprocess.PIPE, env=env, text=True, **how)
    assert "Traceback" not in done.stderr
    assert "Exception ignored" not in done.stderr
    return done


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_short_write_is_a_failure(tmp_path, unbuffered):
    limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (10, 10))
    env = ENVIRONMENT | {"PYTHONUNBUFFERED": unbuffered, "PYTHONDONTWRITEBYTECODE": "1"}
    with (tmp_path / "out").open("wb") as output:
        done = run("convert", TEXT, stdout=output, preexec_fn=limit, env=env)
    assert (done.returncode, "too large" in done.stderr) == (1, True)


def test_a_batch_that_loses_its_reader_is_a_failure(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as output:
        assert run("convert", TEXT, "-o", tmp_path, "--json", stdout=output).returncode == 1


@pytest.mark.parametrize(
    ("closed", "path", "status"), [(0, "-", 1), (0, TEXT, 0), (1, TEXT, 1), (2, TEXT, 0)]
)
def test_a_closed_stream_fails_only_where_it_is_needed(closed, path, status):
    done = run("convert", path, stdout=subprocess.PIPE, preexec_fn=partial(os.close, closed))
    assert (done.returncode, bool(done.stdout)) == (status, not status)


def test_ctrl_c_while_starting_is_quiet():
    done = run("convert", TEXT, command=[sys.executable, "-c", INTERRUPTED_START])
    assert (done.returncode, done.stderr) == (130, "")
