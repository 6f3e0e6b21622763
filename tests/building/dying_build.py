"""Runs the command, and kills it outright at its Nth change to the site: `dying_build.py N ...`."""

import os
import signal
import sys

from photogrove.cli.main import main


def watch(event, arguments):
    global changes_left
    if event in ("os.rename", "os.remove") and f"{os.sep}site{os.sep}" in str(arguments[0]):
        changes_left -= 1
        if changes_left == 0:
            if event == "os.rename":  # as if in the middle of the write
                os.truncate(arguments[0], os.path.getsize(arguments[0]) // 2)
            os.kill(os.getpid(), signal.SIGKILL)


changes_left = int(sys.argv.pop(1))
sys.addaudithook(watch)
main()
