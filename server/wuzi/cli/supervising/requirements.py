"""What several nodes need. Whatever is missing ends the process with a line that says so."""

import asyncio
import sys
from urllib.parse import urlsplit

from wuzi.config import Config
from wuzi.services.node.redis_bus import RedisBus
from wuzi.store.db.capacity import connection_limit
from wuzi.store.db.database import CONNECTIONS, Database
from wuzi.store.db.migrate import upgrade

_REDIS_SECONDS = 5


def check_settings(config: Config) -> None:
    if sys.platform != "linux":
        sys.exit(
            f"wuzi: --workers {config.workers} needs Linux. "
            "On this system, start each node on a port of its own, behind a load balancer."
        )
    missing = []
    if config.database_url.startswith("sqlite"):
        missing.append("PostgreSQL in place of SQLite (--database-url or WUZI_DATABASE_URL)")
    if not config.redis_url:
        missing.append("Redis (--redis-url or WUZI_REDIS_URL)")
    if missing:
        sys.exit(f"wuzi: --workers {config.workers} needs {' and '.join(missing)}.")


async def check_and_migrate(config: Config, database: Database) -> None:
    await _check_redis(config)
    await _check_connections(config.workers, database)
    await upgrade(database)


async def _check_redis(config: Config) -> None:
    """A node would start without it, but a wrong URL or ACL should not leave every node polling for ever."""
    assert config.redis_url
    try:
        async with asyncio.timeout(_REDIS_SECONDS):
            await RedisBus(config.redis_url).check()
    except (OSError, TypeError, ValueError) as error:  # the last two from options in the URL
        cause = str(error).rstrip(".") or "it does not answer"
        place = urlsplit(config.redis_url).netloc.rpartition("@")[2] or "its socket"
        sys.exit(f"wuzi: cannot use Redis at {place}: {cause}.")


async def _check_connections(nodes: int, database: Database) -> None:
    needed, limit = nodes * CONNECTIONS, await connection_limit(database)
    if limit and limit[0] < needed:
        allowed, setting = limit
        sys.exit(
            f"wuzi: --workers {nodes} needs {needed} connections to PostgreSQL, {CONNECTIONS} for each "
            f"node, and {setting} allows {allowed}. Raise that, run fewer nodes, or use PgBouncer."
        )
