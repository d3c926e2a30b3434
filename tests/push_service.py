"""A push service on loopback. It checks the site's signature, and decrypts as a browser would."""

import json
import secrets
import ssl
import time
from base64 import urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

import http_ece
import jwt
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_decode

from tests.services import make_certificate


def _written(value):
    return urlsafe_b64encode(value).decode().rstrip("=")


class Phone:
    def __init__(self, origin):
        self._key, self._secret = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        self.path = f"/{secrets.token_hex()}"
        point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.subscription = {
            "endpoint": origin + self.path,
            "p256dh": _written(point),
            "auth": _written(self._secret),
        }
        self.notices, self.signers, self.tokens, self.seconds_kept = [], set(), [], []
        self.answers = []
        """A status and headers for each of the next posts. Then they are accepted."""
        self.is_reachable = Event()
        self.is_reachable.set()
        self.posts = 0

    def receive(self, body):
        plain = http_ece.decrypt(body, private_key=self._key, auth_secret=self._secret)
        self.notices.append(json.loads(plain))

    @property
    def texts(self):
        return [notice["body"] for notice in self.notices]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        phone = self.server.phones[self.path]
        body = self.rfile.read(int(self.headers["Content-Length"]))
        phone.posts += 1
        phone.is_reachable.wait(60)
        status, headers = phone.answers.pop(0) if phone.answers else (201, {})
        if status == 201:
            assert len(body) < 3000
            phone.signers.add(self._signer())
            phone.tokens.append(self.headers["Authorization"])
            phone.seconds_kept.append(int(self.headers["TTL"]))
            phone.receive(body)
        self.send_response(status)
        for name, value in (headers | {"Content-Length": "0"}).items():
            self.send_header(name, value)
        self.end_headers()

    def _signer(self):
        parts = self.headers["Authorization"].removeprefix("vapid ").split(",")
        signed = dict(part.strip().split("=", 1) for part in parts)
        point = urlsafe_base64_decode(signed["k"])
        key = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        claims = jwt.decode(signed["t"], key, ["ES256"], audience=self.server.origin)
        # As RFC 8292 says.
        assert claims["exp"] <= time.time() + 24 * 3600
        return signed["k"]

    def log_message(self, *args):
        pass


class PushService(ThreadingHTTPServer):
    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        certificate = make_certificate(folder)
        tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        tls.load_cert_chain(certificate, folder / "privkey.pem")
        self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.host, self.phones = f"localhost:{self.server_port}", {}
        self.origin = f"https://{self.host}"
        self.settings = {
            "CHINCHON_PUSH_HOSTS": self.host,
            "REQUESTS_CA_BUNDLE": str(certificate),
            "no_proxy": "*",
        }
        Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def new_phone(self):
        phone = Phone(self.origin)
        self.phones[phone.path] = phone
        return phone

    def __exit__(self, *error):
        for phone in self.phones.values():
            phone.is_reachable.set()
        self.shutdown()
        self.server_close()
