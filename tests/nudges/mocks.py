"""Stand-ins for a chat service."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from pbem.nudges.sending import send_due_nudges


class ChatServer(ThreadingHTTPServer):
    """On loopback. It answers every post with `status`, once `may_answer` is set."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.port, self.connections, self.bodies = self.server_address[1], 0, []
        self.status, self.location = 200, ""
        self.was_called, self.may_answer = threading.Event(), threading.Event()
        self.may_answer.set()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.may_answer.set()
        self.shutdown()
        self.server_close()

    def verify_request(self, request, client_address):
        self.connections += 1
        return True


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.bodies.append(self.rfile.read(int(self.headers["Content-Length"])).decode())
        self.server.was_called.set()
        self.server.may_answer.wait(30)
        self.send_response(self.server.status)
        self.send_header("Location", self.server.location)
        self.end_headers()

    def log_message(self, *_):
        pass


class Posts:
    def __init__(self):
        self.problem, self.trusted, self._taken = "", set(), []

    def take(self, url, title, body, *, sender, is_trusted):
        self._taken.append((url, body))
        if is_trusted:
            self.trusted.add(url)
        return self.problem

    def sent(self):
        """Each address and text since the last look."""
        send_due_nudges()
        taken, self._taken = self._taken, []
        return taken
