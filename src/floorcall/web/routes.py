"""Every route of the room, in the order in which they are tried."""

from floorcall.web import nudges
from floorcall.web.api import openapi, table_socket
from floorcall.web.api import routes as api
from floorcall.web.books import export_pages
from floorcall.web.books import pages as book_pages
from floorcall.web.desk import list_pages, register_pages, seat_pages, wall_pages
from floorcall.web.hands import audit_pages
from floorcall.web.hands import staff_pages as staff_hand_pages
from floorcall.web.hands import table_pages as hand_pages
from floorcall.web.incidents import pages as incident_pages
from floorcall.web.jackpots import pages as jackpot_pages
from floorcall.web.promotions import pages as promotion_pages
from floorcall.web.rulebooks import ask_pages, drill_pages
from floorcall.web.rulebooks import pages as rules_pages
from floorcall.web.staff import home_pages, house_pages, member_pages, sign_in_pages
from floorcall.web.tables import live_pages, live_sockets, online_pages, overview_pages
from floorcall.web.tournaments import condition_pages, director_pages, entry_pages
from floorcall.web.tournaments import public_pages as event_pages

_MODULES = (
    online_pages,
    api,
    openapi,
    table_socket,
    rules_pages,
    ask_pages,
    drill_pages,
    sign_in_pages,
    home_pages,
    member_pages,
    live_pages,
    live_sockets,
    jackpot_pages,
    house_pages,
    overview_pages,
    nudges,
    register_pages,
    list_pages,
    seat_pages,
    wall_pages,
    promotion_pages,
    export_pages,
    book_pages,
    incident_pages,
    hand_pages,
    audit_pages,
    staff_hand_pages,
    condition_pages,  # before any route for /staff/tournaments/{id}
    entry_pages,
    director_pages,
    event_pages,
)

ROUTES = [route for module in _MODULES for route in module.router.routes]
