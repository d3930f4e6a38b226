"""A report set out as blocks of rows. The page, the terminal, CSV and xlsx all draw these, so they cannot disagree."""

from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal

from msgspec import Struct

from floorcall.inputs import from_chips
from floorcall.room.books.journal import Entry, Heading
from floorcall.room.books.report import Report, TournamentFigures
from floorcall.room.house import HouseSettings
from floorcall.room.money import DECIMALS, dollars
from floorcall.rulebooks import how_many

Cell = str | Decimal | int  # a Decimal is dollars; an int is a number or play chips
Row = tuple[Cell, ...]

_APART = {
    Heading.JACKPOT_FUNDING: "Jackpot funding from the house",
    Heading.JACKPOT_PRIZES: "Jackpot prizes",
    Heading.PROMOTION_PRIZES: "Promotion prizes from the house",
    Heading.OTHER: "Other money",
}


class Block(Struct, frozen=True):
    title: str
    headings: tuple[str, ...]
    rows: list[Row]
    total: Row = ()

    @property
    def figures(self) -> list[bool]:
        """Which columns hold them."""
        return [not isinstance(cell, str) for cell in self.total or self.rows[0]]


def blocks_of(report: Report) -> list[Block]:
    """Those that have anything to say."""
    blocks = [
        _proof(report),
        _amounts("Variances", report.variances),
        *_tables(report),
        *map(_tournament, report.tournaments),
        *(
            _amounts(title, [(line.words, line.amount) for line in report.apart if line.heading is heading])
            for heading, title in _APART.items()
        ),
        _floats(report),
        _amounts(
            "Entries reversed, already allowed for above", [(line.words, line.amount) for line in report.reversals]
        ),
        *_play(report),
    ]
    return [block for block in blocks if block.rows]


def particulars(report: Report) -> list[tuple[str, str]]:
    house = report.house
    opened = "Not yet" if report.opened_ms is None else moment(house, report.opened_ms)
    closed = "Not yet" if report.closed_ms is None else f"{moment(house, report.closed_ms)}, by {report.closed_by}"
    sealed = [("Digest", report.digest)] if report.digest else []
    return [("Room", house.name), ("Opened", opened), ("Closed", closed), ("Balance", verdict(report)), *sealed]


def verdict(report: Report) -> str:
    if report.unexplained:
        return f"The books do not balance: {dollars(report.unexplained)} is unexplained."
    count = len(report.variances)
    return "The books balance" + (f", with {how_many(count, 'named variance')}." if count else ".")


def hours_block(report: Report) -> Block:
    title = "Takings by hour" if report.period_hours == 1 else f"Takings every {report.period_hours} hours"
    return _amounts(title, [(moment(report.house, each.from_ms), each.takings) for each in report.periods], "From")


def journal_block(entries: Iterable[Entry], house: HouseSettings) -> Block:
    return Block(
        "Journal",
        ("Entry", "Time", "What", "Where", "Who", "Amount", "Note", "From account", "To account"),
        [
            (e.id, moment(house, e.at_ms), e.what, e.where, e.who, _money(e.signed), e.note, e.source, e.target)
            for e in entries
        ],
    )


def moment(house: HouseSettings, at_ms: int) -> str:
    """With the zone, since the clocks may go back during a night."""
    return f"{house.when(at_ms)} {house.local(at_ms):%Z}"


def in_words(cell: Cell) -> str:
    if isinstance(cell, Decimal):
        return f"{'-' * (cell < 0)}${abs(cell):,.2f}"
    return cell if isinstance(cell, str) else f"{cell:,}"


def _proof(report: Report) -> Block:
    def if_any(words: str, cents: int) -> dict[str, Decimal]:
        return {words: _money(cents)} if cents else {}

    came = {
        **if_any("Chips on tables from the night before", report.brought_forward),
        "Buy-ins": _money(report.buy_ins),
    }
    went = {
        "Cash-outs": _money(report.cash_outs),
        **{kind.capitalize(): _money(cents) for kind, cents in report.charges.items()},
        "Chips still on tables": _money(report.on_tables),
        **if_any("Chips on their way between tables", report.between_tables),
        **if_any("Variances at emptied tables", report.left_at_emptied_tables),
    }
    return _in_and_out("Money in and out", came, went)


def _tables(report: Report) -> Iterator[Block]:
    flows = [
        (t.name, [t.brought_forward, t.buy_ins, -t.moved_out, t.cash_outs, sum(t.charges.values()), t.left])
        for t in report.tables
    ]
    headings = ("Table", "Brought forward", "Buy-ins", "Moved in", "Cash-outs", "Charges", "Left")
    yield _summed("Tables", headings, flows)
    kinds = report.charges
    charges = [
        (table.name, [*(table.charges.get(kind, 0) for kind in kinds), sum(table.charges.values())])
        for table in report.tables
        if table.charges
    ]
    yield _summed("Charges by table", ("Table", *map(str.capitalize, kinds), "All"), charges)


def _tournament(figures: TournamentFigures) -> Block:
    came = {"Pool from the night before": figures.brought_forward} if figures.brought_forward else {}
    came |= {"Entries, rebuys and add-ons": figures.entries, "Added by the house": figures.added}
    went = {"Fees": figures.fees, "Prizes": figures.prizes, "Still in the pool": figures.left}
    sides = ({words: _money(cents) for words, cents in side.items()} for side in (came, went))
    return _in_and_out(f"Tournament: {figures.name}", *sides)


def _floats(report: Report) -> Block:
    rows: list[Row] = []
    for count in report.counts:
        notes = [f"{count.by}, {report.house.local(count.at_ms):%H:%M}", count.note]
        notes.append("" if count in report.floats else "Counted again later")
        figures = map(_money, (count.expected, count.counted, count.variance))
        rows.append((count.name, *figures, ". ".join(filter(None, notes))))
    return Block("Float counts", ("Float", "Should hold", "Counted", "Variance", "By"), rows)


def _play(report: Report) -> Iterator[Block]:
    play = report.play
    came = {"From the night before": play.brought_forward, "Buy-ins": play.buy_ins}
    went = {"Cash-outs": play.cash_outs, "Commission": play.commission, "Still on tables": play.on_tables}
    if any(came.values()):
        yield _in_and_out("Online tables, in play chips that are not money", came, went)


def _in_and_out(title: str, came: Mapping[str, Decimal | int], went: Mapping[str, Decimal | int]) -> Block:
    rows: list[Row] = [(words, amount, "") for words, amount in came.items()]
    rows += [(words, "", amount) for words, amount in went.items()]
    return Block(title, ("Item", "In", "Out"), rows, ("Total", sum(came.values()), sum(went.values())))


def _amounts(title: str, lines: Iterable[tuple[str, int]], heading: str = "Item") -> Block:
    return _summed(title, (heading, "Amount"), [(name, [cents]) for name, cents in lines])


def _summed(title: str, headings: tuple[str, ...], lines: list[tuple[str, list[int]]]) -> Block:
    total = (_money(sum(column)) for column in zip(*(cents for _, cents in lines), strict=True))
    return Block(title, headings, [(name, *map(_money, cents)) for name, cents in lines], ("Total", *total))


def _money(cents: int) -> Decimal:
    return from_chips(cents, DECIMALS)
