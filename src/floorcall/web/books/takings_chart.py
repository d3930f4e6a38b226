"""Where the bars of a night's takings go. templates/books/parts.html draws them."""

from msgspec import Struct

from floorcall.room.books.layout import moment
from floorcall.room.books.report import Report
from floorcall.room.money import dollars

ROW = 26  # pixels
_LONGEST = 78  # per cent of the plot, which leaves room for the figure at the end of a bar


class Bar(Struct, frozen=True):
    y: int
    length: float  # per cent, so that the chart fits any width while its words keep their size
    label: str
    figure: str
    title: str


def bars_of(report: Report) -> list[Bar]:
    starts = [report.house.local(period.from_ms) for period in report.periods]
    clocks_changed = len({start.utcoffset() for start in starts}) > 1
    pattern = "%d %b %H:%M" if report.period_hours > 1 else "%H:%M %Z" if clocks_changed else "%H:%M"
    most = max([1, *(period.takings for period in report.periods)])
    return [
        Bar(
            row * ROW,
            round(_LONGEST * max(0, period.takings) / most, 2),
            start.strftime(pattern),
            dollars(period.takings),
            f"From {moment(report.house, period.from_ms)}: {dollars(period.takings)}",
        )
        for row, (period, start) in enumerate(zip(report.periods, starts, strict=True))
    ]
