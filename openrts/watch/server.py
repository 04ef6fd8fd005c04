"""A server for one page, which only a browser on this machine can reach."""

import sys
import threading
from html import escape
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import TCPServer, ThreadingMixIn
from typing import Any, NamedTuple
from urllib.parse import quote

_LOOPBACK = "127.0.0.1"
_LONGEST_STATUS = 400
_WAITING_PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><meta http-equiv="refresh" content="1">
<meta name="color-scheme" content="dark"><link rel="icon" href="data:,"><title>openrts watch</title><p>{}</p></html>"""
_HEADERS = {
    "Content-Type": "text/html; charset=utf-8",
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Page(NamedTuple):
    edition: str
    html: str


class PageServer(ThreadingMixIn, TCPServer):
    """It serves from a thread of its own while it is entered. `page` and `status` may be set at any time."""

    daemon_threads = True
    allow_reuse_address = sys.platform != "win32"  # There, it would let two servers share one port.

    def __init__(self, port: int = 0) -> None:
        super().__init__((_LOOPBACK, port), _Handler)
        self.port: int = self.socket.getsockname()[1]
        self.url = f"http://{_LOOPBACK}:{self.port}/"
        self.page: Page | None = None
        self.status = "Reading the map…"

    def __enter__(self) -> "PageServer":
        threading.Thread(target=self.serve_forever, args=(0.1,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A browser that hangs up in the middle of a reply is no error."""
        if not isinstance(sys.exception(), OSError):
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: PageServer
    timeout = 30

    def do_HEAD(self) -> None:
        self._send_headers()

    def do_GET(self) -> None:
        self.wfile.write(self._send_headers())

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal is for the findings."""

    def _is_from_here(self) -> bool:
        """Another site's script could reach this port, under its own origin or by pointing its own name at it."""
        port = "" if self.server.port == 80 else f":{self.server.port}"
        host = self.headers.get("Host", "").lower()
        origin = self.headers.get("Origin", f"http://{host}")
        return host in (f"{_LOOPBACK}{port}", f"localhost{port}") and origin == f"http://{host}"

    def _send_headers(self) -> bytes:
        """Return the body that belongs to them. The open page reads the last two to learn of a save."""
        if not self._is_from_here() or self.path != "/":
            self.send_error(HTTPStatus.NOT_FOUND if self._is_from_here() else HTTPStatus.FORBIDDEN)
            return b""
        status = self.server.status[:_LONGEST_STATUS]
        page = self.server.page or Page("", _WAITING_PAGE.format(escape(status)))
        body = page.html.encode(errors="replace")
        self.send_response(HTTPStatus.OK)
        for name, value in _HEADERS.items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", f'"{page.edition}"')
        self.send_header("Watch-Status", quote(status, errors="replace"))
        self.end_headers()
        return body
