import asyncio

from tests.support.studies import Chapter, Study, steps


async def test_edits_on_two_nodes_are_all_kept_or_refused_and_each_node_hears_of_the_others(cluster):
    study = await Study.make(cluster.a, ada := await cluster.a.guest())
    here = await study.chapter("h8 h9 j10")
    there, tab = Chapter(cluster.b, ada, here.path), await cluster.b.connect(ada.session)
    await tab.ok("watch_study", study=study.id)
    await here.play("h8 i9")
    assert (await tab.until("study_changed"))["version"] == 1

    moves = {"a1": here, "a2": there, "a3": here, "a4": there, "a5": here, "a6": there}
    await asyncio.gather(*(node.play(f"h8 h9 j10 {move}") for move, node in moves.items()))
    assert sorted(steps((await there.view("h8 h9 j10"))["continuations"]).split()) == list(moves)

    rivals = (node.try_edit("comment", "h8", text=text, was="") for text, node in (("a", here), ("b", there)))
    won, lost = sorted(await asyncio.gather(*rivals), key=lambda response: response.status_code)
    assert lost.json()["now"]["comment"] == won.json()["comment"]
