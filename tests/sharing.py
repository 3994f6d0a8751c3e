"""A kiosk that serves its feed, a reader of it, and a stand-in for Discord, all on loopback."""

import json
import re
import socket
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import urlsplit

from kiosk.settings.address import parse_address
from tests.kit import LOOPBACK, Kiosk
from tests.pico import until


class Feeding(Kiosk):
    def __init__(self, path, address=LOOPBACK):
        super().__init__(path, web=parse_address(address))
        self.sharing = self.host.phones.sharing
        if not self.sharing.token.current:
            self.sharing.renew()
        self.host.phones.start()
        self.url, self.token = self.host.phones.url, self.sharing.token.current

    def reader(self, resuming=None):
        return FeedReader(self.url, self.token, resuming)


class FeedReader:
    """Once it is made, the feed has accepted it."""

    def __init__(self, url, token, resuming=None):
        address, self.received, self.ended = urlsplit(url), b"", False
        self.socket = socket.create_connection((address.hostname, address.port))
        last = "" if resuming is None else f"Last-Event-ID: {resuming}\r\n"
        request = f"GET /api/rolls HTTP/1.0\r\nAuthorization: Bearer {token}\r\n{last}\r\n"
        self.socket.sendall(request.encode())
        self.socket.setblocking(False)
        until(lambda: b"\nid: " in self.read())

    def read(self):
        with suppress(BlockingIOError):
            while chunk := self.socket.recv(1 << 20):
                self.received += chunk
            self.ended = True
        return self.received

    @property
    def last_id(self):
        return int(re.findall(rb"^id: (\d+)", self.read(), re.M)[-1])

    def rolls(self, count):
        """All that have come, once there are at least this many."""

        def found():
            return re.findall(rb"^data: (.*)\n\n", self.read(), re.M)

        until(lambda: len(found()) >= count)
        return list(map(json.loads, found()))

    def close(self):
        self.socket.close()


class DiscordStandIn(ThreadingHTTPServer):
    """Gives its answers in turn, each a status, headers and a body. Then it accepts everything."""

    SECRET = "s3cret-of-the-webhook"

    def __init__(self, *answers):
        super().__init__(("127.0.0.1", 0), _Webhook)
        self.answers, self.requests, self.accepted = list(answers), [], []
        self.address = f"http://127.0.0.1:{self.server_port}/api/webhooks/1/{self.SECRET}"
        Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def lines(self, count):
        def found():
            return [line for message in self.accepted for line in message["content"].split("\n")]

        until(lambda: len(found()) >= count)
        return found()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()


class _Webhook(BaseHTTPRequestHandler):
    def do_POST(self):
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        status, headers, body = self.server.answers.pop(0) if self.server.answers else (200, {}, "")
        self.server.requests.append(time.monotonic())
        if status == 200:
            self.server.accepted.append(message)
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *arguments):
        pass


def dead_webhook():
    """A socket that takes a connection and never answers, and its address."""
    listener = socket.create_server(("127.0.0.1", 0))
    return listener, f"http://127.0.0.1:{listener.getsockname()[1]}/api/webhooks/1/dead"
