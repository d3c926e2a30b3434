"""Keeps a small site and a record of this version, for later versions' tests.

Run it once for each release: `.venv/bin/python -m scripts.keep_release`
"""

import asyncio
import json
import tempfile
from importlib.metadata import version

from tests.servers import ROOT, Site
from tests.web_client import WebClient

if __name__ == "__main__":
    kept = ROOT / "tests/releases" / version("chinchon")
    kept.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site:
        site.call("chinchon", "migrate")
        facts = site.backstage("tests.releases.contents:fill_with_a_little_of_everything")
        site.call("chinchon", "backup", kept / "site.sqlite3")
        facts["rows"] = site.backstage("row_counts")
        site.serve()
        with WebClient(site.url) as client:
            facts["seen"] = asyncio.run(client.log_in("Ivo").player_at(facts["running"]).look())
            facts["data"] = client.get("/accounts/data.json").json()
            del facts["data"]["profile"]["last_login"]
            record = client.get(f"/tables/{facts['finished']}/record.json").raise_for_status()
    (kept / "record.json").write_bytes(record.content)
    (kept / "facts.json").write_text(json.dumps(facts, indent=1, ensure_ascii=False) + "\n")
