"""Measuring the time and the peak memory of one command, on Linux."""

import ctypes
import os
import signal
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, NoReturn

RUN_SECONDS = 240  # one run; past this it counts as hung


class Sample(NamedTuple):
    wall: float
    cpu: float
    mib: float


class Failed(Exception):
    """A program failed or printed something wrong."""


def give_up(message: str) -> NoReturn:
    print(f"bench: cannot run: {message}")
    sys.exit(2)


def become_subreaper() -> None:
    """Call this once before `measure`."""
    pr_set_child_subreaper = 36
    if sys.platform != "linux" or ctypes.CDLL(None).prctl(pr_set_child_subreaper, 1, 0, 0, 0):
        give_up("measuring needs Linux")


def measure(command: Sequence[str | Path], output: Path, statuses: Sequence[int] = (0,)) -> Sample:
    """Run a command with its standard output in a file.

    A child's peak RSS starts at its parent's, which would hide a small program behind Python. So a
    shell starts the command and exits, and this process, a subreaper, inherits it. The command waits
    for the end of its standard input, so the clock leaves the shell's start out.
    """
    script = 'exec 3<&0; { read _ <&3; exec "$@" 3<&- >"$0" 2>"$0.err"; } >/dev/null & echo $!'
    shell = subprocess.Popen(
        ["sh", "-c", script, output, *command], stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
    )
    assert shell.stdin and shell.stdout
    with shell.stdout:
        pid = int(shell.stdout.readline())
    shell.wait()
    signal.signal(signal.SIGALRM, lambda *_: os.killpg(shell.pid, signal.SIGKILL))
    signal.alarm(RUN_SECONDS)
    start = time.perf_counter()
    shell.stdin.close()
    try:
        _, status, usage = os.wait4(pid, 0)
    except KeyboardInterrupt:
        os.killpg(shell.pid, signal.SIGKILL)
        raise
    wall = time.perf_counter() - start
    signal.alarm(0)
    if os.waitstatus_to_exitcode(status) not in statuses:
        message = Path(f"{output}.err").read_text(errors="replace")[:600].strip()
        raise Failed(f"status {os.waitstatus_to_exitcode(status)} after {wall:.1f} s: {message}")
    return Sample(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def median_of(samples: Sequence[Sample]) -> Sample:
    return Sample(*map(statistics.median, zip(*samples, strict=True)))
