"""The certificate for https. It is made here and signed by itself, so each browser warns of it once."""

import ssl
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from companion.store.backups import draft_of
from hardware.network import as_address

FILE = "https.pem"
"""It holds the key too, so only its owner may read it, and no backup takes it."""
LIFE, CLOCK_SLACK = timedelta(days=820), timedelta(days=2)
"""Apple's devices refuse one that lasts more than 825 days."""


def secure_context(folder: Path, hosts: list[str]) -> ssl.SSLContext:
    """The stored certificate is used for as long as it is valid for the first of `hosts`."""
    path, context = folder / FILE, ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    with suppress(OSError, ValueError, x509.ExtensionNotFound):
        if _is_valid(x509.load_pem_x509_certificate(path.read_bytes()), hosts[0]):
            context.load_cert_chain(path)
            return context
    with draft_of(path) as draft:
        draft.write_bytes(_new_key_and_certificate(hosts))
    context.load_cert_chain(path)
    return context


def _name_of(host: str) -> x509.GeneralName:
    address = as_address(host)
    return x509.IPAddress(address) if address else x509.DNSName(host)


def _is_valid(certificate: x509.Certificate, host: str) -> bool:
    names = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    in_time = certificate.not_valid_before_utc <= datetime.now(UTC) < certificate.not_valid_after_utc
    return in_time and _name_of(host) in names


def _new_key_and_certificate(hosts: list[str]) -> bytes:
    key, start = rsa.generate_private_key(65537, 2048), datetime.now(UTC) - CLOCK_SLACK
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Dice Companion")])
    certificate = (
        x509.CertificateBuilder(
            name, name, key.public_key(), x509.random_serial_number(), start, start + LIFE
        )
        .add_extension(x509.SubjectAlternativeName(_name_of(it) for it in hosts if it.isascii()), False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return private + certificate.public_bytes(pem)
