"""A keeper who fills in a pad's plain forms."""

from django.test import Client

from pads.models import Pad
from pads.scoring import sheet_of


class Kitchen:
    def __init__(self, names="Ana Ivo Eva", client=None, **choices):
        self.client = client or Client()
        self.url = self.client.post("/pad/", {"names": "\n".join(names.split()), **choices}).url

    @property
    def pad(self):
        return Pad.objects.get(code=self.url.split("/")[2])

    @property
    def sheet(self):
        return sheet_of(self.pad)

    def post(self, page, **fields):
        return self.client.post(f"{self.url}{page}/", fields)

    def play(self, *rounds):
        for points in rounds:
            assert self.post("round", points=points.split()).status_code == 302
        return self

    def correct(self, number, points, **fields):
        assert self.post(f"round/{number}", points=points.split(), **fields).status_code == 302

    def page(self):
        return self.client.get(self.url).text

    def json(self):
        return self.client.get(f"{self.url}sheet.json").json()

    def totals(self):
        return [player["total"] for player in self.json()["players"]]
