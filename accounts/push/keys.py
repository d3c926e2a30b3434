"""The VAPID key, by which push services know this site."""

from base64 import urlsafe_b64encode

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.crypto import salted_hmac


def private_key() -> ec.EllipticCurvePrivateKey:
    """Made from `SECRET_KEY`, which is in every backup and the same on all machines of a site."""
    digest = salted_hmac("web push", "vapid", algorithm="sha256").digest()
    # 255 bits always lie below the curve's order.
    return ec.derive_private_key(int.from_bytes(digest) >> 1, ec.SECP256R1())


def public_key() -> str:
    point = private_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")
