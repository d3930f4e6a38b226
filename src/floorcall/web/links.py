"""Links that are passed from one device to another: who can follow them, and their QR codes."""

import io
import ipaddress
from typing import Literal

import segno
from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import Response

Reach = Literal["computer", "network", "anywhere"]

_LOCAL_ENDINGS = (".local", ".lan", ".home", ".home.arpa", ".internal", ".test")


def reach_of(hostname: str) -> Reach:
    """Judged by the address alone. The room never calls out to find whether the internet can reach it."""
    try:
        address = ipaddress.ip_address(hostname)
    except ValueError:
        if hostname.rpartition(".")[2] == "localhost":
            return "computer"
        return "network" if "." not in hostname or hostname.endswith(_LOCAL_ENDINGS) else "anywhere"
    if address.is_loopback or address.is_unspecified:
        return "computer"
    return "anywhere" if address.is_global else "network"


def inline_qr_code(link: str) -> Markup:
    """Markup for a link that has no picture of its own to fetch. None of the link's text is in it."""
    code = segno.make_qr(link, error="m").svg_inline(light="#fff", omitsize=True)
    return Markup(f'<span class="qr" role="img" aria-label="A QR code for the link">{code}</span>')


def qr_code(link: str) -> Response:
    """Black on white in every colour scheme, since some cameras read no other."""
    picture = io.BytesIO()
    segno.make_qr(link, error="m").save(picture, kind="svg", light="#fff", omitsize=True, xmldecl=False)
    return Response(picture.getvalue(), media_type="image/svg+xml")


def only_this_computer(request: Request) -> bool:
    """Whether a link made from this request's address would open nowhere else."""
    return reach_of(request.url.hostname or "") == "computer"
