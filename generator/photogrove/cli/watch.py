"""The build that `photogrove serve --watch` repeats."""

import sys
from collections.abc import Callable

from photogrove.errors import PhotogroveError
from photogrove.pipeline import run_build, standing_report
from photogrove.report import one_line
from photogrove.settings.options import Settings
from photogrove.state.folder import BusyError


class Rebuilder:
    """A mistake in the settings is reported once, and the server stays up until it is mended."""

    def __init__(self, read_settings: Callable[[], Settings]) -> None:
        self._read_settings = read_settings
        self._last_problems: list[str] = []

    def __call__(self) -> bool:
        """Whether the site changed."""
        try:
            settings = self._read_settings()
            # Mostly nothing has changed, and other commands should then find the site unlocked.
            report = standing_report(settings) or run_build(settings)
        except BusyError:
            return False
        except PhotogroveError as error:
            self._report([f"Error: {one_line(str(error))}"])
            return False
        self._report(report.problems())
        if report.files_written:
            print(report.summary().partition("\n")[0])
        return report.files_written > 0

    def _report(self, problems: list[str]) -> None:
        for line in problems:
            if line not in self._last_problems:
                print(line, file=sys.stderr)
        self._last_problems = problems
