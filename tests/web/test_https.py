import http.client
import socket
import ssl
import sys
from contextlib import closing
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from cryptography import x509

from companion.settings import names_a_host
from companion.web import certificate, server
from companion.web.app import listening
from companion.web.certificate import FILE, secure_context
from tests.web.helpers import running, serving


def stored(folder):
    return x509.load_pem_x509_certificate((folder / FILE).read_bytes())


def test_https_starts_on_first_use_beside_http_and_no_silent_or_plain_caller_holds_it_up(
    tmp_path, monkeypatch, capfd
):
    monkeypatch.setattr(server, "TIMEOUT_SECONDS", 1000)
    with serving(tmp_path) as table:
        assert not (tmp_path / FILE).exists()
        offer = table.client().post("camera/phone")
        link = urlsplit(offer["link"])
        assert (link.scheme, link.hostname, offer["reachable"]) == ("https", "127.0.0.1", False)
        assert urlsplit(table.client().post("camera/phone")["link"]).port == link.port
        place, trusting = (link.hostname, link.port), ssl.create_default_context(cafile=tmp_path / FILE)
        with socket.create_connection(place), socket.create_connection(place) as slow:
            slow.sendall(b"\x16")
            with closing(http.client.HTTPConnection(*place, timeout=30)) as plain:
                plain.request("GET", "/")
            with closing(http.client.HTTPSConnection(*place, timeout=30, context=trusting)) as secure:
                secure.request("GET", "/api/state")
                assert b'"camera"' in secure.getresponse().read()
    assert capfd.readouterr().err == ""


def test_https_opens_wider_only_once_a_phone_is_invited_here_and_never_if_a_host_is_named(
    tmp_path, monkeypatch
):
    monkeypatch.setattr("companion.web.https.WHOLE_NETWORK", "localhost")

    def host_at_the_start(may_widen, invite=False):
        with running(tmp_path) as table, listening(table.app, "127.0.0.1", 0, may_widen):
            (https := table.app.extensions["https"]).open()
            host = https.host
            assert not invite or ("localhost" in table.client().post("camera/phone")["link"]) == may_widen
        return host

    assert host_at_the_start(False, invite=True) == host_at_the_start(True, invite=True) == "127.0.0.1"
    assert (host_at_the_start(True), host_at_the_start(False)) == ("localhost", "127.0.0.1")


@pytest.mark.parametrize(
    ("text", "named"), [("server.port = 81", False), ('server.host = "127.0.0.1"', True)]
)
def test_a_host_in_the_settings_counts_as_named(tmp_path, text, named):
    (tmp_path / "settings.toml").write_text(text)
    assert names_a_host(tmp_path / "settings.toml") == named


def test_the_certificate_is_what_apple_asks_for_and_its_key_is_private(tmp_path):
    secure_context(tmp_path, ["192.0.2.1", "table.local"])
    made = stored(tmp_path)
    assert made.public_key().key_size >= 2048 and made.signature_hash_algorithm.name == "sha256"
    assert made.not_valid_after_utc - made.not_valid_before_utc <= timedelta(days=825)
    assert x509.OID_SERVER_AUTH in made.extensions.get_extension_for_class(x509.ExtendedKeyUsage).value
    assert sys.platform == "win32" or (tmp_path / FILE).stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("change", ["none", "address", "damage", "age"])
def test_the_certificate_is_kept_for_as_long_as_it_is_of_use(tmp_path, monkeypatch, change):
    if change == "age":
        monkeypatch.setattr(certificate, "LIFE", timedelta(days=1))
    secure_context(tmp_path, ["192.0.2.1"])
    first = stored(tmp_path)
    if change == "damage":
        (tmp_path / FILE).write_bytes((tmp_path / FILE).read_bytes()[500:])
    secure_context(tmp_path, ["192.0.2.2" if change == "address" else "192.0.2.1"])
    assert (stored(tmp_path) == first) == (change == "none")
