"""Friends at one online table. Each can act through the service, and any can also pick up a browser."""

from hashlib import sha256

from floorcall.room.online import commands as c
from floorcall.web.visitors import PLAYER_COOKIE

MARGIN = 30  # what each is left to lose in the closing lap


class Friend:
    def __init__(self, room, name):
        self.name, self.visitor = name, room.visitor()
        self.visitor.http.get("/")
        self.id = sha256(self.visitor.http.cookies[PLAYER_COOKIE].encode()).hexdigest()[:32]


class Game:
    def __init__(self, room, table, friends):
        self.room, self.table, self.friends = room, table, {friend.name: friend for friend in friends}

    def view(self, name=None):
        return self.room.call(self.room.service.online.view(self.table, name and self.friends[name].id)).table

    def do(self, name, command):
        self.room.call(self.room.service.online.run(self.table, self.friends[name].id, command))

    def seat(self, name):
        return next(seat for seat in self.view().seats if seat and seat.name == name)

    def to_act(self):
        view = self.view()
        turn = view.hand.cards.turn
        return next((seat.name for seat in view.seats if seat and turn is not None and seat.in_hand == turn), None)

    def play(self, move, amount=0):
        self.do(self.to_act(), c.Play(self.view().hand.token, move, amount))

    def fold_to(self, name):
        while self.to_act() != name:
            self.play("fold")

    def move_on(self):
        self.room.skip_pause(self.table)

    def play_out(self, *liked):
        """Each player makes the first of these moves that is on offer."""
        while not self.view().hand.cards.over:
            if name := self.to_act():
                can = self.view(name).hand.cards.options.can
                self.play(next(move for move in liked if move in can))
            else:
                self.move_on()

    def transfer(self, payer, payee, amount):
        """Play out a hand of no-limit so that one loses exactly so much to the other, whatever the cards."""
        while name := self.to_act():
            cards = self.view(name).hand.cards
            level = max(player.bet for player in cards.players)
            if name == payer and level < amount:
                self.play("raise", amount)
            elif name == payee:
                self.play(*(("raise", cards.options.min_to) if level == amount else ("call",)))
            else:
                self.play("fold")

    def surplus(self, targets):
        return {line.name: line.net - targets[line.name] for line in self.view().standings}

    def come_close_to(self, targets, winner):
        """Until everybody but the night's winner is a little above their target."""
        while True:
            gaps = {name: extra - MARGIN for name, extra in self.surplus(targets).items() if name != winner}
            astray = sorted((name for name in gaps if abs(gaps[name]) > MARGIN // 2), key=gaps.get)
            if not astray:
                return
            name = astray[-1]
            amount = min(abs(gaps[name]), self.seat(name).stack - 3, self.seat(winner).stack - 3)
            self.move_on()
            self.transfer(*((name, winner) if gaps[name] > 0 else (winner, name)), amount)

    def settle(self, name, targets, winner, hands_after):
        """One hand, after which the player is at their target but for the 1/2 blinds that they have yet to post."""
        self.move_on()
        view = self.view()
        place, seats = self.seat(name).in_hand, len(view.hand.cards.players)
        blinds = sum({0: 1, 1: 2}.get((place - later) % seats, 0) for later in range(1, hands_after + 1))
        self.transfer(name, winner, self.surplus(targets)[name] - blinds)
