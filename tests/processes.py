"""The command as a real process, for what cannot be seen from inside one."""

import os
import subprocess
import sys
import time

COMMAND = [sys.executable, "-m", "boughs"]


def run(*arguments, stdin="", **variables):
    command = [*COMMAND, *map(str, arguments)]
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    return subprocess.run(
        command, input=stdin, capture_output=True, text=True, env=environment, timeout=600
    )


def start(*arguments, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([*COMMAND, *map(str, arguments)], **pipes | options)


def wait_until(condition, patience=180):
    deadline = time.monotonic() + patience
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
