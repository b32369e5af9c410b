import pytest

from tests.support.site import PASSWORD
from wuzi_client import Client, Refused, Rest


async def test_a_teacher_runs_a_class_from_a_script(site):
    async with Rest(site.url) as teacher, Rest(site.url) as pupil:
        await teacher.register("teacher", PASSWORD)
        id = (await teacher.found_club("Class 3B", pupils_kept=True)).id
        with pytest.raises(Refused) as refusal:
            await teacher.make_accounts(id, "ada\nada")
        assert [(each.key, each.values["row"]) for each in refusal.value.phrases] == [("name_repeated", 2)]
        (problem,) = (await teacher.preview_class_list(id, "ada\nada")).problems
        assert str(problem) == "Row 2 has the same name as row 1."
        (slip,) = await teacher.make_accounts(id, "张三,zs01".encode("gbk"), columns="real_name,name")
        await pupil.sign_in(slip.name, slip.password)
        assert (await pupil.find_club(await teacher.club_code(id))).id == id
        await teacher.edit_pupil(id, "zs01", chat=True)
        assert [(row.name, row.real_name) for row in await teacher.pupils(id)] == [("zs01", "张三")]
        assert [member.role async for member in pupil.club_members(id)] == ["leader", "member"]
        assert [row async for row in pupil.club_leaderboard(id, "renju")] == []

        cup = await teacher.create_tournament("Cup", club=id)
        assert (await teacher.enter_club(id, cup.id, leaders=True)).entered == 2
        async with Client(site.url, pupil.token) as client:
            club = await client.watch_club(id)
            await club.say("hello")
            await client.until(lambda: [line.text for line in club.chat] == ["hello"])
        await teacher.close_club(id, "release")
        assert (await pupil.own_clubs()).pupil is None
