import io
import sys
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from floorcall.cards import BadCard
from floorcall.cli.ask import ask
from floorcall.cli.backup import backup, restore
from floorcall.cli.bot import bot
from floorcall.cli.common import fail
from floorcall.cli.convert import convert
from floorcall.cli.drill import drill
from floorcall.cli.export import export
from floorcall.cli.odds import odds_commands
from floorcall.cli.replay import replay
from floorcall.cli.report import report
from floorcall.cli.rules import rules_commands
from floorcall.cli.serve import serve
from floorcall.cli.shuffles import shuffles
from floorcall.cli.simulate import simulate
from floorcall.cli.staff import staff_commands
from floorcall.cli.tournament import tournament_commands
from floorcall.cli.verify import record, verify
from floorcall.inputs import BadInput
from floorcall.rulebooks import Refusal


class _Commands(TyperGroup):
    """Whatever is refused, in any command or option, is told in a sentence and ends it with status 2."""

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except (Refusal, BadInput, BadCard) as error:
            fail(error)


app = typer.Typer(cls=_Commands, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for command in (
    serve,
    replay,
    convert,
    simulate,
    bot,
    export,
    report,
    backup,
    restore,
    verify,
    record,
    shuffles,
    drill,
):
    app.command()(command)
rules_commands.command()(ask)
app.add_typer(rules_commands)
app.add_typer(odds_commands)
app.add_typer(staff_commands)
app.add_typer(tournament_commands)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"floorcall {version('floorcall')}")
        raise typer.Exit


@app.callback()
def floorcall(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """A poker room that runs by a rulebook, and cites the clause for what it decides."""


def main() -> None:
    # TOML and JSON are UTF-8 whatever the console's code page, and an odd file name must not stop a report.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    app()
