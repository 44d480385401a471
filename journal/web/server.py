"""Listening, with waitress."""

import errno
import json
import logging
import os
import re
import socket
from copy import copy
from typing import cast

from flask import Flask
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import BaseWSGIServer, create_server
from waitress.task import ErrorTask

from journal.errors import Refusal

_THREADS = 8  # so that a few slow pages leave room for the table screens
_CONNECTIONS = 400  # a browser opens six, and `select` watches 512 on Windows
# Above the app's own limit: a body that is not read to its end cuts the answer off.
_LARGEST_BODY = 16 * 2**20
_LARGEST_PICTURE = 64 * 2**20


def listen(host: str, port: int, command: str = "serve") -> socket.socket:
    """One socket, bound here, so that a refusal is clear and `--port 0` gives a single port."""
    if not host:  # to a socket it means every interface, which an unset variable must not ask for
        raise Refusal("site.unknown-host", host=host, command=command)
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.socket(family, socket.SOCK_STREAM)
    try:
        if os.name == "posix":  # on Windows it would let two servers share a port
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((host, port))
        listener.listen()
    except (OSError, TypeError, UnicodeError) as error:
        listener.close()
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            raise Refusal("site.port-busy", port=port, command=command) from error
        if code == errno.EACCES:
            raise Refusal("site.port-forbidden", port=port, command=command) from error
        raise Refusal("site.unknown-host", host=host, command=command) from error
    return listener


def run(app: Flask, listener: socket.socket) -> None:
    """For an app that reads no request's body. Returns on Ctrl-C."""
    logging.getLogger("waitress").setLevel(logging.ERROR)
    server = create_server(
        app, sockets=[listener], threads=_THREADS, ident="journal", max_request_body_size=4096
    )
    server.run()


def run_table(app: Flask, listener: socket.socket, lang: str, waiting: int) -> None:
    """`waiting` requests may each hold a thread, and leave as many for work as `run` has."""
    logging.getLogger("waitress").setLevel(logging.ERROR)
    server = create_server(
        app,
        sockets=[listener],
        threads=_THREADS + waiting,
        ident="journal",
        connection_limit=_CONNECTIONS,
        max_request_body_size=_LARGEST_BODY,
        channel_request_lookahead=1,  # so that a request that waits learns that its page has gone
    )
    assert isinstance(server, BaseWSGIServer)
    server.channel_class = _channel_speaking(lang)
    server.run()


class _Parser(HTTPRequestParser):
    """Waitress has one limit for every route, and stores a body before the app is asked."""

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if re.match(rb"POST /api/pictures[ ?]", header_plus):
            self.adj = copy(self.adj)
            self.adj.max_request_body_size = _LARGEST_PICTURE


def _channel_speaking(lang: str) -> type[HTTPChannel]:
    """What waitress turns away by itself holds `error` too."""

    class Failure(ErrorTask):
        def execute(self) -> None:
            error = cast(HTTPRequestParser, self.request).error
            assert error
            refusal = Refusal("web.too-large" if error.code == 413 else "web.malformed")
            refusal.lang = lang
            body = json.dumps({"error": refusal.as_json()}).encode()
            self.status = f"{error.code} {error.reason}"
            self.response_headers = [("Content-Type", "application/json")]
            self.set_close_on_finish()
            self.content_length = len(body)
            self.write(body)

    class Channel(HTTPChannel):
        parser_class = _Parser
        error_task_class = Failure

    return Channel
