import json
import re
from typing import get_args

import pytest

from floorcall.room.online.commands import Command
from floorcall.web.api import table_routes


@pytest.fixture
def document(ann):
    return ann.http.get("/api/v1/openapi.json").raise_for_status().json()


def test_the_document_has_every_route_and_command_and_no_loose_end(document):
    described = {(path, method.upper()) for path, methods in document["paths"].items() for method in methods}
    assert described == {(route.path, method) for route in table_routes.router.routes for method in route.methods}
    schemas, text = document["components"]["schemas"], json.dumps(document)
    commands = schemas["Order"]["properties"]["command"]["discriminator"]["mapping"]
    assert commands.keys() == {each.__struct_config__.tag for each in get_args(Command)}
    assert set(re.findall(r"#/components/schemas/([\w.]+)", text)) == schemas.keys()
    assert schemas["Order"]["properties"]["id"]["pattern"] == "^[A-Za-z0-9_-]{1,64}$"


def test_its_examples_work_and_the_answers_have_its_fields(ann, document):
    def example(path):
        return document["paths"][path]["post"]["requestBody"]["content"]["application/json"]["example"]

    opened = ann.http.post("/api/v1/tables", json=example("/api/v1/tables")).json()
    table = f"/api/v1/tables/{opened['table']}"
    done = ann.http.post(f"{table}/commands", json=example("/api/v1/tables/{table_id}/commands")).json()
    answers = {"Opened": opened, "Done": done, "Snapshot": ann.http.get(table).json()}
    for name, answer in (answers | {"Problem": ann.http.get(f"{table}x").json()}).items():
        assert answer.keys() == document["components"]["schemas"][name]["properties"].keys()
