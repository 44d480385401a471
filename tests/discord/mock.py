"""A webhook on this computer, which keeps its channel as Discord's documentation says."""

import json
from email.parser import BytesParser
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import count
from threading import Thread
from urllib.parse import parse_qs, urlsplit

TOKEN = "s3cret-Tok_en"
PATH = f"/api/webhooks/42/{TOKEN}"
DROP_BEFORE, DROP_AFTER = "drop before", "drop after"


class Mock(HTTPServer):
    """`faults` maps a request's rank to a drop, or to a status with its body and headers."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http://127.0.0.1:{self.server_port}{PATH}"
        self.messages, self.requests, self.faults, self.ids = {}, [], {}, count(1000)
        self.thread = None
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    @property
    def texts(self):
        return [one["content"] for one in self.messages.values()]

    def fail(self, after, *faults):
        """The requests that come once `after` more have gone well."""
        self.faults |= dict(enumerate(faults, len(self.requests) + after))

    def stop(self):
        self.shutdown()
        self.server_close()

    def obey(self, method, address, sent):
        query, (_, _, id) = parse_qs(address.query), address.path.partition("/messages/")
        if not address.path.startswith(PATH):
            return 404, {"code": 10015}
        if query.get("thread_id", [None]) != [self.thread]:
            return 400, {"code": 220001}
        if method != "POST" and id not in self.messages:
            return 404, {"code": 10008}
        if method == "DELETE":
            del self.messages[id]
            return 204, None
        is_valid = len(sent["content"]) <= 2000 and (sent["content"] or sent["files"])
        if not is_valid or sent["allowed_mentions"] != {"parse": []}:
            return 400, {"code": 50035}
        id = id or str(next(self.ids))
        if "attachments" not in sent:  # an edit then adds to those that are there
            sent["files"] |= self.messages.get(id, {}).get("files", {})
        self.messages[id] = sent
        return (200, {"id": id}) if method == "PATCH" or query.get("wait") else (204, None)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        mock, sent = self.server, self._sent()
        fault = mock.faults.get(len(mock.requests))
        mock.requests.append(self.command)
        if not self.headers["User-Agent"].startswith("DiscordBot ("):
            fault = 403, None
        if fault in (None, DROP_AFTER):
            answer = mock.obey(self.command, urlsplit(self.path), sent)
        if fault not in (DROP_BEFORE, DROP_AFTER):
            self._answer(*(fault or answer))

    do_PATCH = do_DELETE = do_GET = do_POST

    def _sent(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if not self.headers.get_content_type().startswith("multipart"):
            return json.loads(body or "{}") | {"files": {}}
        heading = f"Content-Type: {self.headers['Content-Type']}\r\n\r\n".encode()
        payload, *files = BytesParser().parsebytes(heading + body).get_payload()
        found = {one.get_filename(): one.get_payload(decode=True) for one in files}
        return json.loads(payload.get_payload()) | {"files": found}

    def _answer(self, status, body, headers=()):
        self.send_response(status)
        for header in dict(headers).items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode() if body else b"")

    def log_message(self, *arguments):
        pass
