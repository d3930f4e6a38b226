"""Who may do what. A new route or command takes one line here, and tests/web/test_access.py fails until it has it.

Roles are spelt out, and not taken from `room/staff.py`, so that a change of duties there shows as a failure.
"""

STAFF = frozenset({"manager", "supervisor", "director", "dealer", "inspector"})
WHO = {
    "anyone": STAFF | {None},
    "staff": STAFF,
    "inspect": STAFF - {"dealer"},
    "deal": STAFF - {"inspector"},
    "floor": STAFF - {"dealer", "inspector"},
    "manager": {"manager"},
}

# A path, then who may GET it, POST to it, or open it as a SOCKET. A parameter is named for the thing in
# `tests.support.furnished_room` that fills it, and a page is read with any query that follows.
ROUTES = """
/healthz                                         GET=anyone
/                                                GET=anyone
/host                                            GET=anyone POST=anyone
/host/fields                                     GET=anyone
/t/{table}                                       GET=anyone
/t/{table}/qr.svg                                GET=anyone
/t/{table}/sign                                  GET=anyone
/t/{table}/game                                  GET=anyone POST=anyone
/t/{table}/my-hands.phhs                         GET=anyone
/t/{table}/my-hands.txt                          GET=anyone
/t/{table}/remember                              POST=anyone
/t/{table}/hands                                 GET=anyone
/t/{table}/hands/{one}                           GET=anyone
/api/v1/openapi.json                             GET=anyone
/api/v1/tables                                   POST=anyone
/api/v1/tables/{table}                           GET=anyone
/api/v1/tables/{table}/commands                  POST=anyone
/api/v1/tables/{table}/socket                    SOCKET=anyone
/nudges                                          SOCKET=anyone
/rules?q={name}                                  GET=anyone
/rules/{rulebook}                                GET=anyone
/rules/{rulebook}/{clause}                       GET=anyone
/ask                                             GET=anyone
/ask/hand                                        GET=anyone POST=anyone
/ask/{situation}                                 GET=anyone
/ask/{situation}/rulings                         GET=anyone
/audit                                           GET=anyone POST=anyone
/audit/hand                                      POST=anyone
/audit/converted                                 POST=anyone
/drills                                          GET=anyone
/drills/new                                      GET=anyone
/drill?{drill}                                   GET=anyone
/drill/question?{drill}                          GET=anyone
/drill/result?{drill}                            GET=anyone
/lists                                           GET=anyone
/lists/qr.svg                                    GET=anyone
/lists/fragment                                  GET=anyone
/notices                                         GET=anyone
/promotions                                      GET=anyone
/promotions/{promotion}                          GET=anyone
/tournaments                                     GET=anyone
/tournaments/{event}?q={name}                    GET=anyone POST=anyone
/tournaments/{event}/seat?q={name}               GET=anyone
/tournaments/{event}/conditions                  GET=anyone
/tournaments/{event}/conditions.toml             GET=anyone
/tournaments/{event}/results                     GET=anyone
/tournaments/{event}/results.csv                 GET=anyone
/tournaments/{event}/clock                       GET=anyone
/wall                                            GET=anyone
/wall/lists                                      GET=anyone
/wall/tables                                     GET=anyone
/wall/tables/fragment                            GET=anyone
/wall/sign?table={name}                          GET=anyone
/wall/sign/fragment?table={name}                 GET=anyone
/wall/jackpots                                   GET=anyone
/wall/jackpots/meters                            GET=anyone
/wall/jackpots/tables/{live}                     GET=anyone
/wall/tournaments/{event}                        GET=anyone
/wall/tournaments/{event}/seats                  GET=anyone
/staff/sign-in                                   GET=anyone POST=anyone
/staff/set-up/{dead_link}                        GET=anyone POST=anyone
/staff/join/{link}                               GET=anyone POST=anyone
/staff                                           GET=staff
/staff/password                                  GET=staff POST=staff
/staff/record                                    GET=inspect
/staff/members                                   GET=manager POST=manager
/staff/members/{member}                          GET=manager POST=manager
/staff/room                                      GET=manager POST=manager
/staff/floor                                     GET=floor
/staff/floor/socket                              SOCKET=floor
/staff/live/new                                  GET=deal POST=deal
/staff/live/new/fields                           GET=deal
/staff/live/{live}                               GET=staff
/staff/live/{live}/socket                        SOCKET=staff
/staff/live/{live}/sign                          GET=staff
/staff/live/{live}/new-sign                      GET=floor POST=floor
/staff/live/{live}/new-sign/fields               GET=floor
/staff/live/{live}/jackpot                       GET=deal POST=deal
/staff/tables/live                               GET=staff
/staff/tables/online                             GET=inspect
/staff/tables/online/{table}/closing             POST=floor
/staff/tables/online/{table}/stay-open           POST=floor
/staff/players?q={name}                          GET=staff POST=deal
/staff/players/matches?q={name}                  GET=staff
/staff/players/{player}                          GET=staff POST=deal
/staff/lists                                     GET=staff POST=deal
/staff/lists/fragment                            GET=staff
/staff/lists/summary                             GET=staff
/staff/lists/seat/{player}                       GET=deal POST=deal
/staff/lists/tables/{live}                       GET=staff POST=deal
/staff/lists/tables/{live}/fragment              GET=staff
/staff/lists/tables/{live}/seats/{one}           GET=staff POST=deal
/staff/lists/tables/{live}/break                 GET=floor POST=floor
/staff/reopen                                    GET=floor POST=floor
/staff/jackpots                                  GET=inspect
/staff/jackpots/brief                            GET=inspect
/staff/jackpots/claims                           GET=floor
/staff/jackpots/new                              GET=manager POST=manager
/staff/jackpots/new/fields                       GET=manager
/staff/jackpots/{jackpot}                        GET=inspect POST=floor
/staff/jackpots/{jackpot}/now                    GET=inspect
/staff/jackpots/{jackpot}/change                 GET=manager POST=manager
/staff/promotions                                GET=inspect
/staff/promotions/brief                          GET=inspect
/staff/promotions/new                            GET=manager POST=manager
/staff/promotions/new/fields                     GET=manager
/staff/promotions/{promotion}                    GET=inspect POST=floor
/staff/promotions/{promotion}/terms              GET=manager POST=manager
/staff/promotions/{promotion}/terms/fields       GET=manager
/staff/incidents                                 GET=inspect
/staff/incidents/outstanding                     GET=inspect
/staff/incidents/tables/{live}                   GET=staff
/staff/incidents/new?table={live}                GET=deal POST=deal
/staff/incidents/new/fields?table={live}         GET=deal
/staff/incidents/sent?table={live}               GET=deal
/staff/incidents/{incident}                      GET=inspect POST=floor
/staff/hands                                     GET=staff
/staff/hands/found.phhs                          GET=staff
/staff/hands/found.txt                           GET=staff
/staff/hands/{online}/{table}/{one}              GET=inspect POST=inspect
/staff/hands/{online}/{table}/{one}/rules        GET=inspect
/staff/hands/{at_console}/{live}/{one}           GET=staff POST=inspect
/staff/hands/{at_console}/{live}/{one}/rules     GET=staff
/staff/books                                     GET=inspect
/staff/books/tonight                             GET=inspect
/staff/books/{tonight}                           GET=inspect
/staff/books/{one}/{journal}.csv                 GET=inspect
/staff/books/{one}/{report}.csv                  GET=inspect
/staff/books/{one}/report.xlsx                   GET=inspect
/staff/books/{one}/journal                       GET=inspect
/staff/books/{one}/journal/{entry}               GET=floor POST=floor
/staff/books/{tonight}/open                      POST=floor
/staff/books/{tonight}/float                     GET=floor POST=floor
/staff/books/{tonight}/close                     GET=manager POST=manager
/staff/audit                                     GET=inspect
/staff/audit/record.csv?first={day}&last={day}   GET=inspect
/staff/tournaments                               GET=staff
/staff/tournaments/brief                         GET=staff
/staff/tournaments/new?copy={event}              GET=floor POST=floor
/staff/tournaments/new/file                      POST=floor
/staff/tournaments/{event}                       GET=staff POST=deal
/staff/tournaments/{event}/{event_page}?n=1      GET=staff POST=deal
/staff/tournaments/{event}/enter                 POST=floor
/staff/tournaments/{event}/import                POST=floor
/staff/tournaments/{event}/import/confirm        POST=floor
/staff/sign-out                                  POST=anyone
"""

# At an online table, where a role among the staff counts for nothing. "seated" acts for the sender's own seat alone.
TABLE_COMMANDS = {
    "anyone": "sit ask-for-device withdraw",
    "seated": "buy buy-back sit-out sit-in straddle post leave play contribute show always-show drop-devices agree say",
    "host": "answer add-computer add-seat remove adjust co-host mute pause require-approval change-game last-hands",
}

# At a live table's console. Some rulebooks also keep certain reports and decisions for the floor.
CONSOLE_COMMANDS = {
    "floor": "check-stake hunt-rabbit withdraw-notice close-call announce-closing stay-open",
    "deal": """
        start-hand enter deal-cards draw name-cards show-hand table-for-jackpot tell-stack enter-pot undo confirm
        call-clock stop-clock seat buy buy-back set-stack sit-out unseat move-seat post remove-chips sell-checks
        place-button bring-deck stop-shuffler count-deck call-floor start-time freeze-out close
    """,
}


def routes(method):
    for path, *rights in map(str.split, ROUTES.strip().splitlines()):
        if who := dict(right.split("=") for right in rights).get(method):
            yield path, WHO[who]


def filled(path, things):
    several = next((name for name, thing in things.items() if f"{{{name}}}" in path and type(thing) is tuple), None)
    return [path.format_map(things | {several: each}) for each in things.get(several, [None])]
