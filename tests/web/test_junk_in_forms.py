"""Each field of each form on every page is sent junk in turn, while the others hold something plausible."""

import re
from html.parser import HTMLParser
from random import Random
from urllib.parse import urlencode, urljoin

import pytest

from floorcall.web import Limits
from tests.support.furnished_room import Furnished
from tests.support.junk import some_junk
from tests.support.server import Room
from tests.support.who_may import filled, routes

pytestmark = pytest.mark.slow

PLAUSIBLE = {"datetime-local": "2027-02-01T19:30", "date": "2027-02-01", "time": "19:30"}


class Forms(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.found, self._form, self._select = [], None, None
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name, value, kind = given.get("name"), given.get("value") or "", given.get("type")
        if tag == "form":
            self._form = given | {"fields": {}, "unticked": [], "buttons": []}
            self.found.append(self._form)
        elif self._form is None:
            return
        elif tag == "option" and (self._select not in self._form["fields"] or "selected" in given):
            self._form["fields"][self._select] = value
        elif tag == "select":
            self._select = name
        elif tag == "button" and name:
            self._form["buttons"].append((given.get("formaction"), {name: value}))
        elif kind in ("checkbox", "radio") and name and not {"checked", "required"} & given.keys():
            self._form["unticked"].append(name)
        elif tag in ("input", "textarea") and name:
            wanted = "required" in given or name in ("why", "name")
            self._form["fields"][name] = value or PLAUSIBLE.get(kind, "2") * wanted

    def handle_endtag(self, tag):
        if tag == "form":
            self._form = None


def every_field(http, things):
    """Once for each thing that a form can be asked to do. A table's rows count as one."""
    seen = {}
    for pattern, _ in routes("GET"):
        for path in filled(pattern, things):
            response = http.get(path)
            for form in Forms(response.text).found if "html" in response.headers.get("content-type", "") else ():
                for action, pressed in form["buttons"] or [(None, {})]:
                    to = urljoin(path, action or form.get("action") or "").partition("#")[0]
                    fields = {name: value for name, value in form["fields"].items() if name and name != "id"} | pressed
                    for name in (*fields, *form["unticked"]):
                        key = re.sub(r"\d+", "", f"{to.partition('?')[0]} {fields.get('do')} {name}")
                        seen.setdefault(key, (form.get("method", "get"), to, fields, name))
    return [each for each in seen.values() if each[0] != "dialog" and each[1] != "/staff/sign-out"]


def send(http, method, to, fields):
    body = urlencode(fields, errors="surrogatepass")
    if method == "get":
        return http.get(f"{to.partition('?')[0]}?{body}")
    return http.post(to, content=body, headers={"Content-Type": "application/x-www-form-urlencoded"})


def test_no_junk_in_any_field_makes_a_fault_or_spoils_a_page(tmp_path):
    with Room(tmp_path, limits=Limits(writes_a_minute=10**6, tables_an_hour=10**6)) as room:
        furnished, random, faults = Furnished(room), Random(8), []
        http = furnished.visitor("manager").http
        fields = every_field(http, furnished.things)
        # A form whose junk is taken may close what later forms need, so those with most to get wrong go first.
        for method, to, typed, name in sorted(fields, key=lambda each: -len(each[2])):
            for junk in some_junk(random, 1):
                if (status := send(http, method, to, typed | {name: junk}).status_code) >= 500:
                    faults.append((status, to, typed.get("do"), name, junk[:20]))
        pages = (path for pattern, _ in routes("GET") for path in filled(pattern, furnished.things))
        faults += [path for path in pages if http.get(path).status_code >= 500]
        assert http.get("/staff").status_code == 200, "The manager was signed out on the way."
    assert len(fields) > 300
    assert not faults, "\n".join(map(ascii, faults))
