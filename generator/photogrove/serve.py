"""A preview of the site, for this machine only."""

import hashlib
import os
import re
import socketserver
import sys
import threading
import time
from collections.abc import Callable
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from typing import Any

from photogrove.errors import PhotogroveError
from photogrove.site.listing import ENTRY_PAGE, is_site_file
from photogrove.site.marker import read_marker

# Not `mimetypes`, which on Windows believes whatever the registry says.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".jpg": "image/jpeg",
    ".webp": "image/webp",
    ".avif": "image/avif",
}
# Another name for this address is a web page trying to read the site by DNS rebinding.
_LOCAL_HOST = re.compile(r"(?:127\.0\.0\.1|localhost)(?::\d+)?", re.IGNORECASE)

# The page's policy allows scripts but not fetch, so it asks for news by loading this script again.
_WATCH = "photogrove-watch/"
_RELOAD = b"location.reload();"
_ASK_AGAIN = b"""(function ask(last, delay) {
  last.remove();
  setTimeout(() => {
    const next = document.createElement("script");
    next.src = last.src;
    next.onerror = () => ask(next, 5000);
    document.head.append(next);
  }, delay);
})(document.currentScript, 500);
"""
_LEAST_PAUSE, _MOST_PAUSE = 0.5, 60.0
_PAUSE_PER_SECOND = 4  # so that looking for changes takes a fifth of one core


def serve(
    site: Path,
    *,
    port: int,
    rebuild: Callable[[], bool] | None,
    on_ready: Callable[[str], None],
) -> None:
    """Serve until interrupted. `rebuild` is polled, and says whether it changed the site."""
    if rebuild:
        rebuild()
    if not (site / ENTRY_PAGE).exists() or not rebuild:
        read_marker(site)
    try:
        server = _Server(site.resolve(), port, watching=rebuild is not None)
    except (OSError, OverflowError) as error:
        raise PhotogroveError(f"Cannot use port {port} ({error}): choose another --port.") from None
    with server:
        # Builds stay on the main thread, where Ctrl-C reaches them.
        threading.Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
        try:
            on_ready(f"http://127.0.0.1:{server.server_address[1]}/")
            _poll(rebuild or (lambda: False))
        finally:
            server.shutdown()


def _poll(rebuild: Callable[[], bool]) -> None:
    pause = _LEAST_PAUSE
    while True:
        time.sleep(pause)
        start = time.monotonic()
        if not rebuild():
            cost = time.monotonic() - start
            pause = min(max(_LEAST_PAUSE, cost * _PAUSE_PER_SECOND), _MOST_PAUSE)


class _Server(socketserver.ThreadingTCPServer):
    daemon_threads = True
    allow_reuse_address = os.name != "nt"  # there it would share a port that is in use
    request_queue_size = 64

    def __init__(self, site: Path, port: int, *, watching: bool) -> None:
        self.site, self.watching = site, watching
        super().__init__(("127.0.0.1", port), _Handler)

    def content(self, name: str) -> bytes | None:
        if self.watching and name.startswith(_WATCH):
            page = self._read(ENTRY_PAGE)
            return _ASK_AGAIN if page is None or name == _watch_script(page) else _RELOAD
        data = self._read(name)
        if self.watching and name == ENTRY_PAGE and data:
            return data + f'<script defer src="/{_watch_script(data)}"></script>\n'.encode()
        return data

    def _read(self, name: str) -> bytes | None:
        file = self.site / name
        try:
            return file.read_bytes() if is_site_file(name) and file.resolve() == file else None
        except OSError:
            return None

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # browsers hang up all the time
            super().handle_error(request, client_address)


def _watch_script(page: bytes) -> str:
    """The entry page names every other file by content, so it changes whenever the site does."""
    return f"{_WATCH}{hashlib.sha256(page).hexdigest()[:16]}.js"


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        name = self.path.partition("?")[0].removeprefix("/") or ENTRY_PAGE
        if not _LOCAL_HOST.fullmatch(self.headers.get("Host", "")):
            self.send_error(HTTPStatus.FORBIDDEN, "This preview answers only as 127.0.0.1")
        elif (data := self.server.content(name)) is None:
            self.send_error(HTTPStatus.NOT_FOUND)
        else:
            self.send_response(HTTPStatus.OK)
            kind = _TYPES.get(os.path.splitext(name)[1], "text/plain; charset=utf-8")
            self.send_header("Content-Type", kind)
            self.send_header("Content-Length", str(len(data)))
            lasting = name.startswith(("assets/", "data/", "images/"))
            self.send_header("Cache-Control", "max-age=3600, immutable" if lasting else "no-store")
            # Data files are scripts, which any other page could otherwise load and run.
            self.send_header("Cross-Origin-Resource-Policy", "same-origin")
            self.send_header("X-Content-Type-Options", "nosniff")
            self.end_headers()
            if self.command == "GET":
                self.wfile.write(data)

    def do_HEAD(self) -> None:
        self.do_GET()

    def log_message(self, format: str, *args: Any) -> None:
        """A page asks for hundreds of thumbnails, which would bury a build's warnings."""
