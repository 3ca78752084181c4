"""The players' mail server for long runs. It keeps nothing, costs little, and misbehaves when told to."""

import contextlib
import socketserver
import threading
from email import policy
from email.parser import BytesHeaderParser

from tests.system.servers import HOST, free_port

MOODS = ("refuse connections", "refuse mail", "hang", "drop in mid-mail", "drop after taking the mail")


def headers_of(raw):
    return BytesHeaderParser(policy=policy.compat32).parsebytes(raw[: raw.index(b"\r\n\r\n")])


class _Session(socketserver.StreamRequestHandler):
    disable_nagle_algorithm = True

    def say(self, line):
        self.wfile.write(line + b"\r\n")

    def handle(self):
        office = self.server
        with contextlib.suppress(ConnectionError):
            if office.mood == "refuse connections":
                self.say(b"421 4.3.2 Not now")
                return
            self.say(b"220 post office")
            while (verb := self.rfile.readline()[:4].upper()) not in (b"QUIT", b""):
                self.say(self.take_mail(office) if verb == b"DATA" else b"250 OK")
            self.say(b"221 Bye")

    def take_mail(self, office):
        self.say(b"354 Go on")
        raw, mood = b"", office.mood
        while not raw.endswith(b"\r\n.\r\n"):
            if not (chunk := self.rfile.read1(1 << 20)) or mood == "drop in mid-mail":
                raise ConnectionError
            raw += chunk
        if mood == "refuse mail":
            return b"451 4.3.0 Try later"
        if mood == "hang":
            office.has_hung.set()
            office.is_well.wait()
        office.deliver(raw[:-3].replace(b"\r\n..", b"\r\n."))
        if mood == "drop after taking the mail":
            raise ConnectionError
        return b"250 OK"


class PostOffice(socketserver.ThreadingTCPServer):
    daemon_threads, request_queue_size = True, 64

    def __init__(self, deliver):
        self.port, self.deliver, self.mood, self.is_well = free_port(), deliver, None, threading.Event()
        self.has_hung = threading.Event()
        super().__init__((HOST, self.port), _Session)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    @contextlib.contextmanager
    def misbehaving(self, mood):
        self.is_well.clear()
        self.mood = mood
        try:
            yield
        finally:
            self.mood = None
            self.is_well.set()
