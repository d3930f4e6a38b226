"""`floorcall serve`"""

import errno
import logging
import signal
import socket
from contextlib import ExitStack, suppress
from ipaddress import ip_address, ip_network
from pathlib import Path
from typing import Annotated

import typer

from floorcall.cli.common import DEFAULT_DATA, fail, open_store
from floorcall.cli.logs import LogFormat, start_logging
from floorcall.cli.options import DatabaseOption, DataOption
from floorcall.rulebooks import BadHouseRules, Rulebook, check_dealable, read_house_rules

log = logging.getLogger(__name__)


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on. 0.0.0.0 lets your network in.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on. 0 takes any free one.")] = 8000,
    data: DataOption = None,
    database: DatabaseOption = None,
    demo: Annotated[bool, typer.Option("--demo", help="Open tables of computer players.")] = False,
    rules: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="House rules to offer, besides those in DIR/rules. May be repeated."),
    ] = None,
    trust_proxy: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ADDRESS", help="Believe X-Forwarded-For and -Proto from this address or network. May be repeated."
        ),
    ] = None,
    host_name: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Answer to this public name, such as poker.example.org. May be repeated."),
    ] = None,
    limit: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=N", help="Change a limit on traffic, as in sockets=20000. May be repeated."),
    ] = None,
    metrics_port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="Serve Prometheus metrics on this port, with no sign-in.")
    ] = None,
    metrics_host: Annotated[str, typer.Option(help="The address on which to serve them.")] = "127.0.0.1",
    log_format: Annotated[LogFormat, typer.Option(help="Of the log, on standard error.")] = LogFormat.TEXT,
) -> None:
    """Run the room, and print its link."""
    import asyncio

    from floorcall.cli.garbage import collect_on_growth
    from floorcall.service import Service
    from floorcall.web import HostNames, Limits, Server, create_app, listen
    from floorcall.web.metrics import serving_metrics

    try:
        host_names, limits = HostNames(host_name or ()), Limits.read(limit or ())
    except ValueError as error:
        fail(error)
    proxies = [_proxy(each) for each in trust_proxy or ()]
    try:
        in_folder = [] if database else sorted((data or DEFAULT_DATA).glob("rules/[!.]*.toml"))
    except OSError as error:
        fail(f"Cannot keep a room in {data or DEFAULT_DATA}: {error.strerror}.")
    house_rules = _house_rules([*(rules or ()), *in_folder])
    try:
        listener = listen(host, port)
    except (OSError, UnicodeError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            fail(f"Port {port} is in use, perhaps by another room. Stop that program, or choose another with --port.")
        fail(f"Cannot listen on {host!r}, port {port}: {getattr(error, 'strerror', error)}.")

    def announce() -> None:
        collect_on_growth()
        host, port = listener.getsockname()[:2]
        print(_welcome(host, port, setup, bool(proxies), metrics), flush=True)
        log.info("Open at %s", _link(host, port))

    start_logging(log_format)
    with listener, ExitStack() as running:
        metrics = None
        if metrics_port is not None:
            try:
                metrics = _link(metrics_host, running.enter_context(serving_metrics(metrics_host, metrics_port)))
            except (OSError, UnicodeError) as error:
                reason = getattr(error, "strerror", error)
                fail(f"Cannot serve metrics on {metrics_host!r}, port {metrics_port}: {reason}.")
        store = running.enter_context(open_store(data, database, create=True))
        service = Service(store, house_rules=house_rules)
        setup = asyncio.run(service.staff.offer_setup())
        server = Server(create_app(service, demo=demo, limits=limits, host_names=host_names), announce, proxies)
        # uvicorn raises a signal again once it has stopped, which by default would end us before the store is closed.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, server.handle_exit)
        server.run([listener])
    if not server.started:
        fail("The room could not start.")
    log.info("Stopped")


def _proxy(text: str) -> str:
    try:
        return str(ip_network(text))
    except ValueError:
        fail(f"--trust-proxy takes an address such as 127.0.0.1 or a network such as 10.0.0.0/24, not {text!r}.")


def _house_rules(paths: list[Path]) -> list[Rulebook]:
    books = []
    first: dict[str, tuple[Path, Rulebook]] = {}  # to use each id, by which citations tell the files apart
    for path in paths:
        try:
            books.append(read_house_rules(path))
            check_dealable(books[-1])
        except BadHouseRules as error:
            fail(error)
        for book in books[-1].lineage:
            other_path, other = first.setdefault(book.short_id, (path, book))
            if other is not book:
                fail(f'{other_path} and {path} both use the id "{book.short_id}". Give one an `id` of its own.')
    return books


def _welcome(host: str, port: int, setup: str | None, proxied: bool, metrics: str | None) -> str:
    address = ip_address(host)
    own = ("127.0.0.1" if address.version == 4 else "::1") if address.is_unspecified else host
    lines = [f"floorcall is open at {_link(own, port)}"]
    if proxied:
        lines.append("It is behind a proxy, so use the proxy's address in place of this one.")
    elif address.is_loopback:
        lines.append("Only this computer can reach it. To let in friends on your network, add --host 0.0.0.0")
    else:
        lines.append("Anyone who can reach this computer over the network can open it, and nothing is encrypted.")
    if address.is_unspecified and not proxied:
        links = [_link(each, port) for each in _network_addresses() or ["ADDRESS-OF-THIS-COMPUTER"]]
        lines.append(f"Host your table from {' or '.join(links)} so that its link works for your friends.")
    if metrics:
        lines.append(f"Its metrics are at {metrics}metrics")
    if setup:
        lines.append("A host needs no sign-in. To run a room with staff, become its manager at this one-time link:")
        lines.append(f"{_link(own, port)}staff/set-up/{setup}")
    return "\n".join([*lines, "Press Ctrl+C to stop."])


def _link(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _network_addresses() -> list[str]:
    with suppress(OSError, UnicodeError):
        return [each for each in socket.gethostbyname_ex(socket.gethostname())[2] if not ip_address(each).is_loopback]
    return []
