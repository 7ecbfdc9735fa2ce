"""``serve`` and ``mcp``."""

from collections.abc import Callable
from dataclasses import fields
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click

from aser_rdf.cli.groups import main
from aser_rdf.cli.options import Command, store_option
from aser_rdf.errors import AserError
from aser_rdf.extras import install_command
from aser_rdf.server.limits import Limits


def _limit_options(*unused: str) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for limit in reversed([each for each in fields(Limits) if each.name not in unused]):
            command = click.option(
                f"--{limit.name.replace('_', '-')}",
                type=limit.type,
                default=limit.default,
                show_default=True,
                metavar=limit.metadata["unit"],
                help=limit.metadata["meaning"],
            )(command)
        return command

    return decorate


@main.command()
@store_option
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on; 0.0.0.0 for all.")
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", default=8000, show_default=True, help="0 for any.")
@click.option(
    "--cors-origin", multiple=True, metavar="ORIGIN", help="Let this site's pages call the server; * for any."
)
@click.option("--allow-host", multiple=True, metavar="NAME", help="Answer to this Host header, as behind a proxy.")
@_limit_options()
def serve(
    store: Path | None, host: str, port: int, cors_origin: tuple[str, ...], allow_host: tuple[str, ...], **limits: Any
) -> None:
    """Serve the explorer at / and a read-only SPARQL endpoint at /sparql.

    JSON routes are under /api. What is built meanwhile is served without a restart.
    """
    from aser_rdf.server import app

    app.serve(
        store=store, host=host, port=port, cors_origins=cors_origin, allowed_hosts=allow_host, limits=Limits(**limits)
    )


@main.command()
@store_option
@_limit_options("max_text_size")
def mcp(store: Path | None, **limits: Any) -> None:
    """Serve the store to an assistant, by the Model Context Protocol over standard input and output.

    Its tools ask, search, describe a node with its evidence, give the schema and run read-only SPARQL.
    """
    if not find_spec("mcp"):
        raise AserError(f"this command needs the mcp extra; run: {install_command('mcp')}")
    from aser_rdf.server.mcp import serve_mcp

    serve_mcp(store, Limits(**limits))
