"""The entry point: every error that a user can cause ends as one line and an exit status."""

import gc
import io
import os
import sys
from typing import NoReturn

import click

from photogrove.cli.commands import photogrove
from photogrove.errors import PhotogroveError, UsageError
from photogrove.report import one_line


def main() -> NoReturn:
    # Our products are small: BLAS's threads gain nothing on them, and spin on the workers' cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace", line_buffering=True)
    try:
        sys.exit(
            photogrove(prog_name="photogrove", standalone_mode=False, windows_expand_args=False)
        )
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
        sys.exit(2)
    except click.ClickException as error:
        _fail(error.format_message(), error.exit_code)
    except PhotogroveError as error:
        _fail(str(error), 2 if isinstance(error, UsageError) else 1)
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}." if error.filename else str(error), 1)
    except click.Abort:
        print("Stopped.", file=sys.stderr)
        sys.exit(130)
    finally:
        gc.freeze()  # so that Python need not search every module for garbage on its way out


def _fail(message: str, status: int) -> NoReturn:
    print(f"Error: {one_line(' '.join(message.splitlines()))}", file=sys.stderr)
    sys.exit(status)
