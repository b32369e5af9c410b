"""Work that a server does once in its life, and that the many servers of the tests need not repeat."""

from argon2 import PasswordHasher
from sqlalchemy.util import LRUCache

from wuzi.services.accounts import passwords

_first_app = None


def share_routes(app):
    """Describing the API takes longer than most tests. The routes keep nothing else, and read no settings."""
    global _first_app
    _first_app = _first_app or app
    app.router = _first_app.router
    return app


class _Statements:
    """SQLAlchemy's keys begin with the dialect, of which every engine has its own. Here its class will do."""

    def __init__(self):
        self._compiled = LRUCache(2000)

    def get(self, key):
        return self._compiled.get((type(key[0]), *key[1:]))

    def __setitem__(self, key, compiled):
        self._compiled[type(key[0]), *key[1:]] = compiled


_STATEMENTS = _Statements()


def share_statements(database):
    """Compile each statement to SQL once for SQLite and once for PostgreSQL."""
    database._engine.update_execution_options(compiled_cache=_STATEMENTS)


def hash_cheaply():
    """Still Argon2, without the cost that it has on purpose."""
    passwords._HASHER = PasswordHasher(time_cost=1, memory_cost=8, parallelism=1)
