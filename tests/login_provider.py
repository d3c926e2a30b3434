"""An OpenID Connect provider on loopback, which logs in whoever it is told to."""

import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qsl, urlencode, urlsplit


class _Answers(BaseHTTPRequestHandler):
    def do_GET(self):
        url, address = self.server.url, urlsplit(self.path)
        if address.path == "/authorize":
            asked = dict(parse_qsl(address.query))
            back = urlencode({"code": "granted", "state": asked["state"]})
            self._answer(302, {}, Location=f"{asked['redirect_uri']}?{back}")
        elif address.path == "/userinfo":
            assert self.headers["Authorization"] == "Bearer token"
            self._answer(200, self.server.person)
        else:
            names = {"authorization": "authorize", "token": "token", "userinfo": "userinfo"}
            ends = {f"{name}_endpoint": f"{url}/{path}" for name, path in names.items()}
            self._answer(200, {"issuer": url, **ends})

    def do_POST(self):
        assert b"code=granted" in self.rfile.read(int(self.headers["Content-Length"]))
        self._answer(200, {"access_token": "token", "token_type": "Bearer"})

    def _answer(self, status, body, **headers):
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *line):
        """Quiet."""


class LoginProvider(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Answers)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.person = {"sub": "7", "email": "nova@example.com", "email_verified": True}
        app = {"provider_id": "club", "name": "Club", "client_id": "site", "secret": "secret"}
        apps = {"openid_connect": {"APPS": [app | {"settings": {"server_url": self.url}}]}}
        self.settings = {"SOCIAL_LOGIN": json.dumps(apps), "no_proxy": "127.0.0.1"}
        Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        super().__exit__(*error)
