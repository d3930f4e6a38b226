"""Puts the routes, the guards and the room's timers together as one ASGI application."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles
from starlette.types import ASGIApp

from floorcall.room.roster import NotSignedIn
from floorcall.service import Service, Timers, set_demo
from floorcall.web import nudges
from floorcall.web.api import openapi, table_socket
from floorcall.web.api import routes as api
from floorcall.web.books import export_pages as audit_pages
from floorcall.web.books import pages as book_pages
from floorcall.web.desk import list_pages, register_pages, seat_pages, wall_pages
from floorcall.web.guards import Guards
from floorcall.web.hands import audit_pages as hand_audit_pages
from floorcall.web.hands import staff_pages as staff_hand_pages
from floorcall.web.hands import table_pages as hand_pages
from floorcall.web.host_names import HostNames
from floorcall.web.incidents import pages as incident_pages
from floorcall.web.jackpots import pages as jackpot_pages
from floorcall.web.limits import Limits, Usage
from floorcall.web.problems import EXPECTED, respond
from floorcall.web.promotions import pages as promotion_pages
from floorcall.web.rulebooks import ask_pages, drill_pages
from floorcall.web.rulebooks import pages as rules_pages
from floorcall.web.staff import home_pages as staff_pages
from floorcall.web.staff import house_pages
from floorcall.web.staff import member_pages as staff_members
from floorcall.web.staff import sign_in_pages as staff_sign_in
from floorcall.web.staff.access import send_to_sign_in
from floorcall.web.tables import live_pages, live_sockets
from floorcall.web.tables import online_pages as pages
from floorcall.web.tables import overview_pages as tables_pages
from floorcall.web.tournaments import condition_pages as tournament_condition_pages
from floorcall.web.tournaments import director_pages, entry_pages
from floorcall.web.tournaments import public_pages as event_pages
from floorcall.web.visitors import Visitors

_ROUTED = (
    pages,
    api,
    openapi,
    table_socket,
    rules_pages,
    ask_pages,
    drill_pages,
    staff_sign_in,
    staff_pages,
    staff_members,
    live_pages,
    live_sockets,
    jackpot_pages,
    house_pages,
    tables_pages,
    nudges,
    register_pages,
    list_pages,
    seat_pages,
    wall_pages,
    promotion_pages,
    audit_pages,
    book_pages,
    incident_pages,
    hand_pages,
    hand_audit_pages,
    staff_hand_pages,
    tournament_condition_pages,  # before any route for /staff/tournaments/{id}
    entry_pages,
    director_pages,
    event_pages,
)


def create_app(
    service: Service, *, demo: bool = False, limits: Limits | None = None, host_names: HostNames | None = None
) -> ASGIApp:
    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        await service.rulebooks.open()
        timers = Timers(service)
        # The first tick extends every deadline by the time for which the room was down, so no new one may precede it.
        await timers.tick()
        await set_demo(service, demo)
        running = asyncio.create_task(timers.run())
        try:
            yield
        finally:
            running.cancel()
            with suppress(asyncio.CancelledError):
                await running

    app = FastAPI(lifespan=lifespan, openapi_url=None)
    app.state.service, app.state.demo = service, demo
    app.state.usage = Usage(limits or Limits())
    for module in _ROUTED:
        app.include_router(module.router)
    app.mount("/static", StaticFiles(packages=[(__package__, "static")]))
    for kind in (*EXPECTED, Exception):
        app.add_exception_handler(kind, respond)
    app.add_exception_handler(NotSignedIn, send_to_sign_in)
    # Wrapped around the application, since middleware within it would not see the answer to an unexpected fault.
    return Guards(Visitors(app), app.state.usage, host_names or HostNames())
