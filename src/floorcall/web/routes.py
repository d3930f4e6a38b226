"""Every route of the room, in the order in which they are tried."""

from floorcall.web import front_pages, nudges
from floorcall.web.api import openapi, table_routes, table_socket
from floorcall.web.books import export_pages, night_pages
from floorcall.web.desk import list_pages, register_pages, seat_pages, wall_pages
from floorcall.web.hands import audit_pages, search_pages, table_pages
from floorcall.web.incidents import incident_pages
from floorcall.web.jackpots import pool_pages
from floorcall.web.promotions import promotion_pages
from floorcall.web.rulebooks import ask_pages, clause_pages, drill_pages
from floorcall.web.staff import home_pages, house_pages, member_pages, sign_in_pages
from floorcall.web.tables import live_pages, live_sockets, online_pages, overview_pages
from floorcall.web.tournaments import condition_pages, director_pages, entry_pages, event_pages

_MODULES = (
    front_pages,
    online_pages,
    table_routes,
    openapi,
    table_socket,
    clause_pages,
    ask_pages,
    drill_pages,
    sign_in_pages,
    home_pages,
    member_pages,
    live_pages,
    live_sockets,
    pool_pages,
    house_pages,
    overview_pages,
    nudges,
    register_pages,
    list_pages,
    seat_pages,
    wall_pages,
    promotion_pages,
    export_pages,
    night_pages,
    incident_pages,
    table_pages,
    audit_pages,
    search_pages,
    condition_pages,  # before any route for /staff/tournaments/{id}
    entry_pages,
    director_pages,
    event_pages,
)

ROUTES = [route for module in _MODULES for route in module.router.routes]
