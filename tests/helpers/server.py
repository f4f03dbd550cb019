"""A web server on loopback that plays a museum's."""

import json
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO

from helpers.collections import painting


def jpeg(seed):
    encoded = BytesIO()
    painting(seed).save(encoded, "JPEG")
    return encoded.getvalue()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site = self.server
        with site.lock:
            site.requests.append((self.path, self.headers, time.time()))
            site.busy += 1
            site.busiest = max(site.busiest, site.busy)
        time.sleep(site.delay)
        answer = site.pages.get(self.path, (404, {}, b""))
        answer = answer() if callable(answer) else answer
        status, headers, body = answer if isinstance(answer, tuple) else (200, {}, answer)
        body = json.dumps(body).encode() if isinstance(body, dict) else body
        with site.lock:
            site.busy -= 1
        with suppress(ConnectionError):
            self.send_response(status)
            for name, value in ({"Content-Length": len(body)} | headers).items():
                if value is not None:
                    self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@contextmanager
def serving():
    """`pages` maps a path to a body, to (status, headers, body), or to a function that returns either."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as site:
        site.pages, site.requests, site.lock = {}, [], threading.Lock()
        site.busy = site.busiest = site.delay = 0
        site.url = f"http://127.0.0.1:{site.server_port}"
        threading.Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield site
        finally:
            site.shutdown()
