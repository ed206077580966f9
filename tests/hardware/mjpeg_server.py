"""A network camera on loopback."""

import base64
import queue
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class MjpegServer(ThreadingHTTPServer):
    """Sends what it is shown to whoever is watching. `login` is NAME:PASSWORD."""

    def __init__(self, login=None, status=200, kind="multipart/x-mixed-replace; boundary=frame"):
        super().__init__(("127.0.0.1", 0), _Viewer)
        self.login, self.status, self.kind = login, status, kind
        self.viewers = []
        self.place = f"127.0.0.1:{self.server_port}/video"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.hang_up()
        self.shutdown()
        self.server_close()

    def show(self, jpeg):
        self.send(b"--frame\r\nContent-Type: image/jpeg\r\n\r\n" + jpeg + b"\r\n")

    def send(self, data):
        for viewer in list(self.viewers):
            viewer.put(data)

    def hang_up(self):
        self.send(None)


class _Viewer(BaseHTTPRequestHandler):
    disable_nagle_algorithm = True

    def do_GET(self):
        server, pieces = self.server, queue.SimpleQueue()
        wanted = server.login and f"Basic {base64.b64encode(server.login.encode()).decode()}"
        status = 401 if wanted and self.headers["Authorization"] != wanted else server.status
        self.send_response(status)
        self.send_header("Content-Type", server.kind)
        self.send_header("WWW-Authenticate", 'Basic realm="camera"')
        self.end_headers()
        if status == 200:
            server.viewers.append(pieces)
            with suppress(OSError):
                for piece in iter(pieces.get, None):
                    self.wfile.write(piece)
            server.viewers.remove(pieces)

    def log_message(self, *_):
        pass
