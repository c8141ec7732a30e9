"""The certificate with which `serve --lan` speaks HTTPS. Nobody vouches for it, so each browser warns once."""

import ssl
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID
from django.conf import settings

FILE = "lan-certificate.pem"
# Apple refuses one that lasts over 825 days, or that lacks alternative names or the purpose `serverAuth`.
LASTS = timedelta(days=800)
RENEWED_WITHIN = timedelta(days=30)


def tls_context(hosts: list[str]) -> ssl.SSLContext:
    """Uses the stored certificate while it fits these names and addresses, since a new one brings a new warning."""
    path, wanted = Path(settings.DATA_DIR, FILE), list(dict.fromkeys(map(_alternative_name, hosts)))
    if not _fits(path, wanted):
        draft = path.with_suffix(".new")
        draft.touch(mode=0o600)
        draft.write_bytes(_key_and_certificate(wanted))
        draft.replace(path)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(path)
    return context


def _alternative_name(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ip_address(host))
    except ValueError:
        return x509.DNSName(host.encode("idna").decode())


def _fits(path: Path, wanted: list[x509.GeneralName]) -> bool:
    with suppress(FileNotFoundError, ValueError, x509.ExtensionNotFound):
        stored = x509.load_pem_x509_certificate(path.read_bytes())
        names = stored.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
        is_current = stored.not_valid_before_utc < datetime.now(UTC) < stored.not_valid_after_utc - RENEWED_WITHIN
        return is_current and set(wanted) <= set(names)
    return False


def _key_and_certificate(names: list[x509.GeneralName]) -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "animayhem on the home network")])
    start = datetime.now(UTC) - timedelta(days=1)  # A phone's clock may be behind.
    certificate = (
        x509.CertificateBuilder(subject, subject, key.public_key(), x509.random_serial_number())
        .not_valid_before(start)
        .not_valid_after(start + LASTS)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        # It can vouch for no other site, so a device that trusts it trusts nothing more.
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return private + certificate.public_bytes(pem)
