"""Sends the request that one of the manual's `curl` lines would, so that the tests need no curl."""

import argparse
import shlex
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit


def curl(line, folder):
    """The reply's body. A flag that is not listed here fails the test."""
    parser = argparse.ArgumentParser("curl", allow_abbrev=False)
    parser.add_argument("-s", action="store_true")
    parser.add_argument("-X", dest="method")
    parser.add_argument("-H", dest="headers", action="append", default=[])
    parser.add_argument("-d", "--data-binary", dest="data")
    parser.add_argument("url", type=urlsplit)
    given = parser.parse_args(shlex.split(line)[1:])
    headers, body = {}, None
    if given.data:
        headers["Content-Type"] = "application/x-www-form-urlencoded"
        body = (folder / given.data[1:]).read_bytes() if given.data.startswith("@") else given.data.encode()
    headers |= dict(header.split(": ", 1) for header in given.headers)
    with closing(HTTPConnection(given.url.netloc, timeout=30)) as connection:
        path = given.url._replace(scheme="", netloc="").geturl()
        connection.request(given.method or ("POST" if body else "GET"), path, body, headers)
        return connection.getresponse().read().decode()
