"""A room in the middle of a believable night, and every screen in it: for checks on the look, and for pictures."""

from floorcall.room.incidents.incident import Person
from floorcall.room.incidents.report import Report
from floorcall.room.lists import waiting
from floorcall.room.staff import Role
from floorcall.rulebooks import Commission
from floorcall.rulings import Pushes
from floorcall.tournaments.commands import Start
from tests.support import jackpots, promotions
from tests.support.desk import Desk
from tests.support.director import Director
from tests.support.furnished_room import IN_ANY_ROOM
from tests.support.server import step
from tests.support.staff import signed_in
from tests.support.who_may import filled, routes

_STAFF = {"manager": "Morgan", "supervisor": "Sam", "dealer": "Devi"}
_FRIENDS = "Ann Bob Cy Priya Tane Mei"
_ENTRANTS = "Hal Ida Jo Kit Lena Marco Nia Omar Pita Quinn Rosa Sefa Tom Uma"
# What a route's own line does not reach.
_MORE = ("/no-such-page", "/rules", "/staff/players", "/staff/tournaments/new", "/wall/sign?table=Table+1")


class ShowRoom:
    """`things` fills the parameters of `who_may.ROUTES`. The `visitor` is both the manager and Ann, the host."""

    def __init__(self, room):
        self.room, self.call, self.service = room, room.call, room.service
        self.sign_ins = sign_ins = {
            role: self.call(signed_in(self.service, role, name)) for role, name in _STAFF.items()
        }
        room.staff.update({role: each.member for role, each in sign_ins.items()})
        self.manager, self.desk, self.visitor = room.staff["manager"], Desk(room), room.visitor()
        self.visitor.http.cookies.update(sign_ins["manager"].cookies)
        self.call(self.service.house.change(self.manager, "Riverside", "Australia/Sydney", "nsw"))
        self.things = IN_ANY_ROOM | {
            "name": "Ida",
            "drill": self.visitor.http.get("/drills/new").headers["location"].partition("?")[2],
            "link": self.call(self.service.staff.add(self.manager, "Noor", Role.DEALER, "")),
            "member": sign_ins["dealer"].member.id,
            "promotion": self.call(self.service.promotions.write(self.manager, promotions.terms())),
            "event": self._event(),
            "table": self._online_table(),
            **self._cash_room(),
        }

    def screens(self):
        """The path of each whole page. Files and fragments are left out."""
        patterns = [*(pattern for pattern, _ in routes("GET")), *_MORE]
        paths = (path for pattern in patterns for path in filled(pattern, self.things))
        return [path for path in paths if self.visitor.http.get(path).text.lstrip().startswith("<!doctype html>")]

    def _online_table(self):
        """The second hand is on the flop, and Ann faces a bet."""
        new = {"name": "Friday night", "seats": 6, "sign": {"rulebook": "nsw", "blinds": [1, 2]}}
        table = self.visitor.http.post("/api/v1/tables", json=new).json()["table"]
        self.friends = friends = [self.visitor, *(self.room.visitor() for _ in _FRIENDS.split()[1:])]
        for name, friend in zip(_FRIENDS.split(), friends, strict=True):
            friend.must(table, "sit", name=name, buy_in=200)

        def cards():
            return self.visitor.view(table)["hand"]["cards"]

        def on_turn():
            return next(each for each in friends if each.view(table)["hand"]["cards"]["options"])

        self.room.skip_pause(table)
        while not cards()["over"]:
            step(self.room, table, friends)
        while cards()["over"]:
            self.room.skip_pause(table)
        on_turn().play(table, "raise", amount=6)
        for _ in range(2):
            friend = on_turn()
            friend.play(table, "call" if friend is self.visitor else "fold")
        while any(player["bet"] for player in cards()["players"]) or cards()["turn"] is None or cards()["options"]:
            step(self.room, table, friends)
        on_turn().play(table, "raise", amount=14)
        while not cards()["options"]:
            step(self.room, table, friends)
        return table

    def _event(self):
        director = Director(self.room)
        director.announce(name="Sunday Deepstack", start=False)
        director.enter(*_ENTRANTS.split())
        director.do(Start())
        director.knock_out(4)
        return director.id

    def _cash_room(self):
        """Last night is closed. Tonight's hand at Table 1 is on the flop, just after a string bet."""
        desk, books = self.desk, self.service.books
        table = desk.open("nsw", "Aroha Ben Chen Dimi Eli Farah Gus", 9, commission=Commission(percent=5, cap=10))
        desk.open("nsw", "Hemi Ines Jack", 6, "omaha")
        for name in ("Kiri", "Luca", "Maya"):
            desk.wait(name, table)
        jackpot = self.call(self.service.jackpots.open(self.manager, "Royal flush", jackpots.offer(), 4000_00))
        self.call(self.service.jackpots.link(jackpot, self.manager, table))
        desk.play(table, 2)
        people = (Person(desk.table(table).seats[1].name, desk.id("Ben"), 1),)
        account = "Ben says that he had called before Chen folded."
        report = Report(topic="dispute", table_id=table, hand=1, people=people, account=account)
        incident = self.call(self.service.incidents.write_up(self.manager, report, None))
        self.call(books.count_float(1, self.manager, "Cage float", 5000_00, 5000_00, ""))
        entry = next(each for each in self.call(books.journal(1)) if each.matches("Farah"))
        self.call(books.close(1, self.manager, True))
        desk.seat("Kiri", table, 8, 300)
        desk.entry(waiting.page, "Luca", table)
        live = desk.console(table)
        live.start()
        while not live.hand.turn:
            live.deal()
        live.play(6, "fold", "call", "fold", "call", "fold", "call")
        live.call_round()
        live.deal("Kh9d4c")
        live.play(15)
        live.enter(Pushes(live.hand.turn.player, ((5, 5, 5), (25,))))
        return {
            "live": table,
            "player": desk.id("Luca"),
            "jackpot": jackpot,
            "incident": incident,
            "entry": entry.id,
            "tonight": self.call(books.tonight()),
        }
