"""A build, from the settings to the report. It loads little until it knows that there is work."""

import os
import sys
from collections.abc import Sequence
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import msgspec

from photogrove.collector import collector_paused
from photogrove.errors import PhotogroveError, UsageError
from photogrove.report import Report, counted, one_line
from photogrove.settings.loading import SETTINGS_FILE, load_settings
from photogrove.settings.options import Settings
from photogrove.site.output import SiteFolder, check_usable
from photogrove.sources.scan import Scan, scan
from photogrove.state.catalogue import DamagedStateError, open_catalogue, stamps_under
from photogrove.state.folder import locked, remove_state, state_folder
from photogrove.state.receipt import database_stamp, inputs_digest, load_receipt, store_receipt
from photogrove.state.scope import note_build

StrPath = str | os.PathLike[str]


def build(
    photos: StrPath | Sequence[StrPath] | None = None,
    site: StrPath | None = None,
    *,
    config: StrPath | None = None,
    **options: object,
) -> Report:
    """Make or update a site, as `photogrove build` does. Its options are the keywords.

    `config` names a settings file; by default that is photogrove.toml in the current folder, if
    there is one. Raises `UsageError` for a wrong option, and `PhotogroveError` for a failed build.
    """
    given = {"photos": photos, "output": site} | options
    settings = load_settings(given, None if config is None else Path(config))
    report = run_build(settings)
    announce(report, settings)
    return report


def run_build(settings: Settings) -> Report:
    if not settings.photos:
        raise UsageError(f"Name a folder of photos, or set `photos` in {SETTINGS_FILE}.")
    site = settings.output.resolve()
    state = state_folder(site, settings.state)
    try:
        check_usable(site, settings.photos)
        with locked(site), collector_paused():
            try:
                return _build(settings, site, state)
            except DamagedStateError:
                remove_state(state)
                print("Warning: the state was damaged, and is made again.", file=sys.stderr)
                return _build(settings, site, state)
    except OSError as error:
        cause = f"{error.filename or site}: {error.strerror or error}"
        raise PhotogroveError(f"{cause}. The next build carries on from here.") from error


def standing_report(settings: Settings) -> Report | None:
    """The last report, if the site is as these settings and photos would make it. Takes no lock."""
    site, state = settings.output, state_folder(settings.output, settings.state)
    last = load_receipt(state)
    with suppress(OSError, PhotogroveError):  # a build would say what is wrong
        now = inputs_digest(settings, _scan(settings, state)), SiteFolder(site).digest()
        if last and (last.inputs, last.site) == now:
            return last.report.without_work()
    return None


def _scan(settings: Settings, state: Path) -> Scan:
    remembered = partial(stamps_under, state)
    return scan(settings.photos, settings.exclude, remembered, allow_removal=settings.allow_removal)


def _build(settings: Settings, site: Path, state: Path) -> Report:
    last = load_receipt(state)
    untouched = last is not None and last.database == database_stamp(state)
    found = _scan(settings, state)
    inputs, folder = inputs_digest(settings, found), SiteFolder(site)
    if last and last.site == folder.digest():
        if untouched and last.inputs == inputs:
            return last.report.without_work()
        folder.size = last.report.size

    from photogrove.ingest.ingest import Ingest
    from photogrove.ingest.workers import Workers

    workers = Workers(settings.jobs, settings.scheduler, len(found.files))
    with open_catalogue(state) as catalogue, closing(workers):
        if not untouched:
            catalogue.verify()
        if changes := "; ".join(note_build(state, settings)):
            warning = f"Warning: this build may show more than the last: {changes}."
            print(one_line(warning), f"Only {SETTINGS_FILE} is remembered.", file=sys.stderr)
        ingest = Ingest(found.files, catalogue, folder, workers)
        from photogrove.update import Update  # numpy loads here, while the workers start

        report = Update(settings, found, catalogue, folder, ingest).run()
    store_receipt(state, None if ingest.met_unreadable else inputs, folder, report)
    return report


def announce(report: Report, settings: Settings, *, summary: bool = False) -> None:
    """Say what went wrong, and do what `json`, `open` and `strict` ask."""
    for line in report.problems():
        print(line, file=sys.stderr)
    if settings.json:
        import json

        print(json.dumps(msgspec.to_builtins(report)))
    elif summary:
        print(report.summary())
    if settings.open:
        open_in_browser(report.url)
    if settings.strict and report.skipped:
        raise PhotogroveError(f"Skipped {counted(report.skipped, 'file')}, and --strict is on.")


def open_in_browser(url: str) -> None:
    """Does nothing without a screen, where a text browser would take over the terminal."""
    import webbrowser

    if sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & os.environ.keys():
        webbrowser.open(url)
