"""Brings a database up to this version's schema, with Alembic and no configuration file."""

import threading
from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from floorcall.store.database import Database
from floorcall.store.errors import StoreError

VERSION_TABLE = "floorcall_schema"

_alembic_lock = threading.Lock()  # Alembic keeps the running migration in module globals


def migrate(database: Database, *, create: bool) -> None:
    """Run the missing migrations in one transaction. A database that is refused is left as it was found."""
    newest_first = revisions()

    def known_revision(connection: Connection) -> str | None:
        revision = stored_revision(connection)
        if revision is not None and revision not in newest_first:
            raise StoreError(
                f"{database.name} was written by a newer version of floorcall (its schema is {revision}, "
                f"and this version stops at {newest_first[0]}). Upgrade floorcall to open it."
            )
        return revision

    with database.reading() as connection:
        revision = known_revision(connection)
    if revision is None and not create:
        raise StoreError(f"There is no room in {database.name}.")
    database.adopt()
    if revision == newest_first[0]:
        return
    with _alembic_lock, database.migrating() as connection:
        known_revision(connection)  # another process, perhaps a newer one, may have had the lock first
        command.upgrade(_config(connection=connection, version_table=VERSION_TABLE), "head")


def stored_revision(connection: Connection) -> str | None:
    return MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE}).get_current_revision()


@cache
def revisions() -> tuple[str, ...]:
    """Newest first."""
    return tuple(script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions())


def _config(**attributes: object) -> Config:
    config = Config(attributes=attributes)
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    return config
