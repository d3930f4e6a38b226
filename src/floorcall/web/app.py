"""Puts the routes, the guards and the room's timers together as one ASGI application."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles
from starlette.types import ASGIApp

from floorcall.room.roster import NotSignedIn
from floorcall.service import Service, Timers, set_demo
from floorcall.web.guards import Guards
from floorcall.web.host_names import HostNames
from floorcall.web.limits import Limits, Usage
from floorcall.web.problems import EXPECTED, respond
from floorcall.web.routes import ROUTES
from floorcall.web.staff.access import send_to_sign_in
from floorcall.web.visitors import Visitors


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
    app.router.routes += ROUTES  # `include_router` would work out every route's dependencies a second time
    app.mount("/static", StaticFiles(packages=[(__package__, "static")]))
    for kind in (*EXPECTED, Exception):
        app.add_exception_handler(kind, respond)
    app.add_exception_handler(NotSignedIn, send_to_sign_in)
    # Wrapped around the application, since middleware within it would not see the answer to an unexpected fault.
    return Guards(Visitors(app), app.state.usage, host_names or HostNames())
