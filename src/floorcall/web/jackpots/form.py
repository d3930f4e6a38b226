"""The form for what a jackpot offers. It asks only what the chosen rulebook and game allow."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from floorcall.inputs import BadInput, parse_amount, to_chips
from floorcall.room.house import HouseSettings
from floorcall.room.jackpots.forecast import Forecast, Play, forecast, most_players, usual_players
from floorcall.room.jackpots.offers import RANK_NAMES, Event, Offer, Prize, has_flop, why_no_jackpot
from floorcall.room.money import DECIMALS, DOLLAR, in_dollars
from floorcall.rulebooks import Refusal, Rulebook, Rules, games, rulebook, rules_for
from floorcall.web.forms import Form

_WAYS = {
    "flopped-royal": "Royal flush on the flop",
    "royal": "Royal flush, on any street",
    "flopped-hand": "Another hand, on the flop",
    "hand": "Another hand, on any street",
    "high-hand": "High hand of a period",
    "bad-beat": "Bad beat",
}
_EVENTS: dict[str, Event] = {"high-hand": "high-hand", "bad-beat": "bad-beat"}
_PERIODS = {minutes: f"{minutes} minutes" for minutes in (15, 20, 30, 60, 120, 240, 1440)}
_TABLES = (*range(1, 11), 12, 15, 20, 30, 50)
_PACES = range(15, 55, 5)
_NEVER = "Never"


class OfferForm(Form):
    """For a new pool, or for a change to one that now has the `current` offer."""

    def __init__(
        self,
        typed: Mapping[str, str],
        books: Mapping[str, Rulebook],
        house: HouseSettings,
        current: Offer | None = None,
    ) -> None:
        super().__init__(typed)
        book, game, deck = (current.rulebook, current.game, current.deck) if current else self._variation(books, house)
        rules = rules_for(book, game, deck=deck)
        self.section = "Funding"
        seed = self.amount("seed", "Seed", 1000 * DOLLAR, hint="What it restarts at.")
        self.opening = seed if current else self.amount("opening", "Opens at", seed)
        increment = self.amount("increment", "Added each hand", DOLLAR, clause=rules.jackpot_increment.clause)
        ends_ms = self._end(house)
        asked = [self._prize(number, game, rules) for number in range(1, self._slots(rules) + 1)]
        prizes = tuple(filter(None, asked))
        self.offer = Offer(
            rulebook=book, game=game, deck=deck, seed=seed, increment=increment, prizes=prizes, ends_ms=ends_ms
        )
        self._play = self._expected_play(book, game, deck)
        self.forecast: Forecast | None = None

    def look_ahead(self) -> None:
        """Sets `forecast`, unless the answers make no offer. It can take a second a prize, so call it in a thread."""
        with suppress(Refusal):
            self.forecast = None if self.faults else forecast(self.offer, self._play)

    def _expected_play(self, book: str, game: str, deck: int) -> Play:
        self.section = "What to expect"
        seats, usual = range(2, most_players(book, game, deck) + 1), Play()
        return Play(
            tables=self.choice("tables", "Tables in play", _numbers(_TABLES)),
            players=self.choice("players", "Players at each", _numbers(seats), usual=usual_players(book, game, deck)),
            hands_an_hour=self.choice("pace", "Hands an hour at each", _numbers(_PACES), usual=usual.hands_an_hour),
        )

    @staticmethod
    def _slots(rules: Rules) -> int:
        return 1 if rules.jackpot_hands.value == "flopped-royal-only" else rules.most_jackpot_prizes.value

    def _variation(self, books: Mapping[str, Rulebook], house: HouseSettings) -> tuple[str, str, int]:
        self.section = "The jackpot"
        self.name = self.text("name", "Name", "Jackpot")
        offered = {id: decks for id, book in books.items() if (decks := _decks_by_game(book.id))}
        usual = rulebook(house.rulebook).short_id
        names = {id: books[id].name for id in offered}
        chosen = self.choice("rulebook", "Rulebook", names, usual=usual if usual in names else None)
        decks, book = offered[chosen], books[chosen].id
        titles, clause = {game: games()[game].title for game in decks}, rules_for(book).jackpots.clause
        game = self.choice(
            "game", "Game", titles, usual="holdem" if "holdem" in decks else None, clause=clause, always=True
        )
        return book, game, self.choice("deck", "Deck", {size: f"{size} cards" for size in decks[game]})

    def _end(self, house: HouseSettings) -> int | None:
        typed = self._hinted("ends", "Ends", _NEVER, "Such as 2027-03-31 23:00.")
        try:
            return None if typed == _NEVER else house.instant(typed)
        except Refusal as refusal:
            self.faults["ends"] = refusal
            return None

    def _prize(self, number: int, game: str, rules: Rules) -> Prize | None:
        self.section = f"Prize {number}"
        ways = {way: words for way, words in _WAYS.items() if has_flop(game) or not way.startswith("flopped")}
        if number > 1:
            ways = {"none": "None"} | ways
        elif rules.jackpot_hands.value != "any":
            ways = dict(list(ways.items())[:1])
        way = self.choice(f"way{number}", "Won by", ways, clause=rules.jackpot_hands.clause, always=True)
        if way == "none":
            return None
        royal, usual = way.endswith("royal"), Prize()
        hand, rank = usual.hand, usual.rank
        if not royal:
            order = [kind for kind in rules.hand_order.value if kind not in ("royal-flush", "five-of-a-kind")]
            kinds = {kind: kind.replace("-", " ").capitalize() for kind in order}
            hand = self.choice(f"hand{number}", "At least" if way in _EVENTS else "Hand", kinds, usual="four-of-a-kind")
            ranks = {rank: f"{name.capitalize()} or higher" for rank, name in RANK_NAMES.items()} | {rank: "Any rank"}
            rank = self.choice(f"rank{number}", "Led by", ranks)
        counts = {2: "Two", 1: "One", 0: "None"} if games()[game].board_count else {0: "None"}
        hole_cards = self.choice(f"hole{number}", "Hole cards that must play", counts)
        minutes = self.choice(f"minutes{number}", "Period", _PERIODS, usual=60) if way == "high-hand" else 0
        percent, fixed = self._worth(f"pays{number}", "100%" if number == 1 else "10%")
        return Prize(
            event=_EVENTS.get(way, "hand"),
            hand=hand,
            rank=rank,
            on_flop=way.startswith("flopped"),
            hole_cards=hole_cards,
            minutes=minutes,
            percent=percent,
            fixed=fixed,
        )

    def _worth(self, name: str, usual: str) -> tuple[float, int]:
        typed = self._hinted(name, "Pays", usual, "Such as 10% or $500.")
        try:
            amount = parse_amount(typed.removesuffix("%"))
            return (float(amount), 0) if typed.endswith("%") else (0, to_chips(amount, DECIMALS))
        except BadInput as error:
            self.faults[name] = Refusal("amount", f"{self.section}: {error}")
            return 0, 0

    def _hinted(self, name: str, label: str, usual: str, hint: str) -> str:
        return self._typed(name, label, "text", str, usual, hint, None) or usual


def _numbers(numbers: Iterable[int]) -> dict[int, str]:
    return {number: str(number) for number in numbers}


def _decks_by_game(book: str) -> dict[str, list[int]]:
    decks: dict[str, list[int]] = {
        game: [deck for deck in rules_for(book, game).decks.value if not why_no_jackpot(book, game, deck)]
        for game in rules_for(book).games.value
    }
    return {game: sizes for game, sizes in decks.items() if sizes}


def answers_for(offer: Offer, house: HouseSettings) -> dict[str, str]:
    """What, typed into the form, would make this offer."""
    answers = {"seed": in_dollars(offer.seed), "increment": in_dollars(offer.increment)}
    if offer.ends_ms is not None:
        answers["ends"] = f"{house.local(offer.ends_ms):%Y-%m-%d %H:%M}"
    for number, prize in enumerate(offer.prizes, 1):
        way = "flopped-" * prize.on_flop + ("royal" if prize.is_royal else prize.event)
        said = {"way": way, "hand": prize.hand, "rank": prize.rank, "hole": prize.hole_cards, "minutes": prize.minutes}
        answers |= {f"{name}{number}": str(answer) for name, answer in (said | {"pays": prize.worth}).items()}
    return answers
