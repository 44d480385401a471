"""Listening, with waitress."""

import errno
import logging
import os
import socket

from flask import Flask
from waitress.server import create_server

from journal.errors import Refusal

_THREADS = 8  # so that a few slow pages leave room for the table screens


def listen(host: str, port: int) -> socket.socket:
    """One socket, bound here, so that a refusal is clear and `--port 0` gives a single port."""
    if not host:  # to a socket it means every interface, which an unset variable must not ask for
        raise Refusal("site.unknown-host", host=host)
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
            raise Refusal("site.port-busy", port=port) from error
        if code == errno.EACCES:
            raise Refusal("site.port-forbidden", port=port) from error
        raise Refusal("site.unknown-host", host=host) from error
    return listener


def run(app: Flask, listener: socket.socket) -> None:
    """Returns on Ctrl-C."""
    logging.getLogger("waitress").setLevel(logging.ERROR)
    # Nothing here reads a request's body.
    server = create_server(
        app, sockets=[listener], threads=_THREADS, ident="journal", max_request_body_size=4096
    )
    server.run()
