"""Responses, from templates and from structs."""

from urllib.parse import quote

import jinja2
import msgspec
from starlette.responses import HTMLResponse, Response

from floorcall.room.money import dollars
from floorcall.rulebooks import how_many, printed_sign
from floorcall.web.links import inline_qr_code


def clause_page(citation: str) -> str:
    return "/rules/" + "/".join(quote(part, safe="()") for part in citation.split(" ", 1))


_templates = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.filters["clause_page"] = clause_page
_templates.filters["printed"] = printed_sign
_templates.filters["qr_code"] = inline_qr_code
_templates.globals["dollars"] = dollars
_templates.globals["how_many"] = how_many


def page(template: str, status: int = 200, **context: object) -> Response:
    return HTMLResponse(_templates.get_template(template).render(context), status)


def json_response(body: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(body), status, media_type="application/json")


def attachment(file_name: str) -> dict[str, str]:
    """The header that has a browser save a response."""
    return {"Content-Disposition": f'attachment; filename="{file_name}"'}
