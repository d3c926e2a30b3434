"""Real nginx with `deploy/nginx.conf`, on loopback, with a certificate made for the test."""

import re
import shutil
import ssl

from tests.servers import ROOT
from tests.services import Service, free_port, listens, make_certificate

BUFFERS = ("client_body", "fastcgi", "proxy", "scgi", "uwsgi")


class Nginx(Service):
    def __init__(self, folder):
        self.folder, self.port, self.plain_port = folder, free_port(), free_port()
        self.url = f"https://localhost:{self.port}"
        self.tls = ssl.create_default_context(cafile=make_certificate(folder))
        program = shutil.which("nginx") or "/usr/sbin/nginx"
        command = [program, "-p", folder, "-c", folder / "nginx.conf", "-e", "stderr"]
        super().__init__(command, folder / "nginx.txt", lambda: listens(self.port))

    def in_front_of(self, *servers):
        """Changes only what an operator would: the addresses and the paths."""
        site = (ROOT / "deploy/nginx.conf").read_text()
        for number, port in enumerate((8001, 8002)):
            address = servers[number % len(servers)].url.removeprefix("http://")
            site = site.replace(f"127.0.0.1:{port}", address)
        site = re.sub(r"listen \[::\].*", "", site)
        site = site.replace("listen 80;", f"listen 127.0.0.1:{self.plain_port};")
        site = site.replace("listen 443", f"listen 127.0.0.1:{self.port}")
        site = re.sub(r"/etc/letsencrypt/live/[^/]+|/var/log/nginx", str(self.folder), site)
        paths = "".join(f"{name}_temp_path {self.folder}/{name};" for name in BUFFERS)
        whole = (
            f"daemon off; master_process off; pid nginx.pid; events {{}} http {{ {paths} {site} }}"
        )
        (self.folder / "nginx.conf").write_text(whole)
        return self
