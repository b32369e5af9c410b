import pytest


@pytest.fixture
def database_url(sqlite_url):
    """Clients cannot tell one database from another."""
    return sqlite_url
