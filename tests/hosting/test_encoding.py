"""On a server with the C locale, a plain `createdb` gives SQL_ASCII."""

import os
import re
import shlex
import subprocess
from urllib.parse import urlsplit
from uuid import uuid4

import pytest

from tests.servers import LIGHT, ROOT, Site, copy_migrated_postgresql
from tests.services import free_port, postgresql_programs
from tests.web_client import WebClient

pytestmark = pytest.mark.real_parts


def created(*options):
    server, name = urlsplit(os.environ["TEST_DATABASE_URL"]), f"site_{uuid4().hex}"
    command = [postgresql_programs() / "createdb", f"--maintenance-db={server.geturl()}"]
    subprocess.run([*command, *options, name], check=True)
    return server._replace(path=f"/{name}").geturl()


def test_a_site_on_sql_ascii_is_found_by_the_doctor_and_moves_to_the_documented_database(tmp_path):
    documented = re.search(r"-- createdb (.*) --owner", (ROOT / "docs/hosting.md").read_text())[1]
    ascii_database = created("--encoding=SQL_ASCII", "--template=template0")
    with Site(tmp_path, DATABASE_URL=ascii_database, **LIGHT) as site:
        assert (
            "--encoding UTF8"
            in site.call("chinchon", "serve", "--port", free_port(), check=False).stderr
        )
        # As an earlier release left it.
        copy_migrated_postgresql(ascii_database)
        site.backstage("session_for", "María")
        found = site.call("chinchon", "doctor", check=False).stdout
        assert re.search("FIX +Database .*SQL_ASCII", found)
        site.call("chinchon", "backup", "moving")
        site.env["DATABASE_URL"] = created(*shlex.split(documented))
        copy_migrated_postgresql(site.env["DATABASE_URL"])
        site.call("chinchon", "restore", "moving")
        site.serve()
        with WebClient(site.url) as web:
            passwords = dict.fromkeys(("password1", "password2"), "seven of cups")
            long_name = {"username": "MaríaJoséFernández12", "email": "m@example.com"}
            assert web.submit("/accounts/signup/", **long_name, **passwords).status_code == 302
            assert web.get("/players/María/").status_code == 200
