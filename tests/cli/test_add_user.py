import asyncio
import io

import pytest

from tests.support.site import Site
from wuzi.cli.admin import add_user


async def test_the_first_accounts_of_a_closed_site_are_made_before_it_starts(tmp_path, capsys, monkeypatch):
    url = f"sqlite:///{tmp_path}/new.db"

    def add_all():
        add_user(" 王老师 ", moderator=True, database_url=url)
        monkeypatch.setattr("sys.stdin", io.StringIO("a long phrase\r\nshort\n"))
        add_user("ada", stdin=True, database_url=url)
        for name, stdin, cause in (
            ("ADA", False, "is taken"),
            ("a b", False, "letters"),
            ("bo", True, "8 to 256"),
        ):
            with pytest.raises(SystemExit, match=cause):
                add_user(name, stdin=stdin, database_url=url)

    await asyncio.to_thread(add_all)
    printed = capsys.readouterr().out
    assert "a long phrase" not in printed
    site = Site(url)
    await site.start(registration=False, guests=False)
    for name, password in ("王老师", printed.splitlines()[1].split()[-1]), ("ada", "a long phrase"):
        assert (await site.post("/login", {"name": name, "password": password})).status_code == 200
    assert await site.sql("SELECT name FROM users WHERE role = 'moderator'") == [{"name": "王老师"}]
    assert await site.sql("SELECT via, act, detail FROM audit") == [
        {"via": "shell", "act": "role", "detail": "moderator"}
    ]
    await site.stop()
