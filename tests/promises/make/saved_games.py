"""Games as the release saved them, and what it read back from each file."""

from tests.promises.saved_games import contents
from wuzi.records import FORMATS, RecordError, read, write

_GAMES = (
    *("opening soosorv8", "opening swap2, the other way", "a claimed foul", "passes"),
    *("offers and chat", "rated standard", "unfinished: from a position"),
)
_STUDY = (
    "(;GM[4]SZ[15]RU[Renju]PB[黑方]PW[Zoë]EV[Club night]DT[2027-01-15]AB[aa]AW[oo]C[Brackets \\] and 中文]"
    ";B[hh]LB[hg:A][ig:B](;W[hg]C[Direct\non two lines];B[jf](;W[gi])(;W[ih]))(;W[ig];AE[aa]PL[W]))"
)


async def record(release, site, club):
    files = {}
    for label in _GAMES:
        for format in FORMATS:
            response = await site.http.get(f"/api/v1/games/{club.games[label].id}/record?format={format}")
            if response.is_success:  # not every format can hold every game
                stem = label.replace(":", "").replace(",", "").replace(" ", "_")
                files[f"{stem}_{format}{FORMATS[format].suffix}"] = response.content
    files["collection.sgf"] = (await site.http.get("/api/v1/users/convert/record")).content
    files["study.sgf"] = write(next(read(_STUDY.encode())), "sgf").encode()

    (release.folder / "saved").mkdir()
    found = {}
    for name, data in files.items():
        try:
            found[name] = contents(data)
        except RecordError:
            assert name.endswith(".svg"), name  # a picture, which Wuzi writes and does not read
        else:
            (release.folder / "saved" / name).write_bytes(data)
    release.write("saved_games", found, depth=2)
