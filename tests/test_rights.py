"""Who may do what: every route and socket request that the first release did not have, tried in every role.

A row has a request, what each role gets, and any body. `World` says who they are, and fills the blanks.
"""

import re
import sqlite3
from contextlib import closing
from typing import get_args

import pytest
from fastapi.routing import iter_route_contexts

from tests.promises.releases import releases
from tests.support.rights import ROLES, World
from wuzi.api import web
from wuzi.protocol.requests import Request

# On the socket, a stranger and a banned user get the status that refuses the connection.
TABLE = """
                                          stranger guest member pupil rival leader director moderator banned
GET /catalog                                         200   200   200   200   200   200   200   200   200
GET /catalog/tournaments                             200   200   200   200   200   200   200   200   200
GET /catalog/clubs                                   200   200   200   200   200   200   200   200   200
attend                                               401   ok    ok    ok    ok    ok    ok    ok    403
    {"game": "{game}"}
watch_rematch                                        401   ok    ok    ok    ok    ok    ok    ok    403
    {"game": "{game}"}

POST /explorer                                       200   200   200   200   200   200   200   200   200
    {"rule": "renju"}
GET /explorer/imported/{one}                         404   404   404   404   404   404   404   404   404

GET /tournaments                                     200   200   200   200   200   200   200   200   200
GET /me/tournaments                                  401   200   200   200   200   200   200   200   403
GET /users/{ada}/tournaments                         200   200   200   200   200   200   200   200   200
GET /tournaments/{running}                           200   200   200   200   200   200   200   200   200
GET /tournaments/{running}/rounds/{one}              200   200   200   200   200   200   200   200   200
GET /tournaments/{running}/crosstable                200   200   200   200   200   200   200   200   200
GET /tournaments/{running}/wall                      200   200   200   200   200   200   200   200   200
GET /tournaments/{running}/log                       200   200   200   200   200   200   200   200   200
GET /tournaments/{running}/standings.csv             200   200   200   200   200   200   200   200   200
GET /tournaments/{running}/record                    200   200   200   200   200   200   200   200   200
GET /tournaments/{event}/pairing                     401   403   403   403   403   403   200   403   403
GET /tournaments/{event}/code                        401   403   403   403   403   403   200   403   403
GET /tournaments/{event}/silences                    401   403   403   403   403   403   200   403   403
POST /tournaments                                    401   403   201   403   201   201   201   201   403
    {"name": "Open"}
POST /tournaments                                    401   403   403   403   403   201   403   403   403
    {"name": "Open", "club": "{club}"}
PATCH /tournaments/{event}                           401   403   403   403   403   403   200   403   403
    {"name": "Renamed"}
POST /tournaments/{event}/join                       401   200   409   200   200   200   200   200   403
POST /tournaments/{club_event}/join                  401   403   200   200   403   200   403   403   403
POST /tournaments/{event}/withdraw                   401   409   200   409   409   409   409   409   403
POST /tournaments/{event}/start                      401   403   403   403   403   403   200   403   403
POST /tournaments/{running}/pause                    401   403   403   403   403   403   200   403   403
POST /tournaments/{running}/resume                   401   403   403   403   403   403   200   403   403
POST /tournaments/{running}/end                      401   403   403   403   403   403   200   403   403
POST /tournaments/{event}/players                    401   403   403   403   403   403   200   403   403
    {"names": ["cy"]}
DELETE /tournaments/{event}/players/{ada}            401   403   403   403   403   403   200   403   403
PUT /tournaments/{event}/pairing                     401   403   403   403   403   403   200   403   403
    {"round": 1, "boards": [{"players": ["ada", "bo"]}]}
PUT /tournaments/{running}/rounds/{one}/boards/{one} 401   403   403   403   403   403   200   403   403
    {"scores": [1, 0]}
POST /tournaments/{event}/messages                   401   403   403   403   403   403   200   403   403
    {"text": "Welcome"}
POST /tournaments/{event}/code                       401   403   403   403   403   403   200   403   403
PUT /tournaments/{event}/silences/{ada}              401   403   403   403   403   403   204   403   403
DELETE /tournaments/{event}/silences/{ada}           401   403   403   403   403   403   204   403   403
watch_tournament                                     401   ok    ok    ok    ok    ok    ok    ok    403
    {"tournament": "{event}"}
unwatch_tournament                                   401   ok    ok    ok    ok    ok    ok    ok    403
    {"tournament": "{event}"}
watch_wall                                           401   ok    ok    ok    ok    ok    ok    ok    403
    {"tournament": "{event}"}
unwatch_wall                                         401   ok    ok    ok    ok    ok    ok    ok    403
    {"tournament": "{event}"}
tournament_chat                                      401   ok    ok    ok    ok    ok    ok    ok    403
    {"tournament": "{event}", "text": "Hello"}
tournament_chat                                      401   shut  ok    ok    shut  ok    shut  shut  403
    {"tournament": "{club_event}", "text": "Hello"}

GET /clubs                                           200   200   200   200   200   200   200   200   200
GET /me/clubs                                        401   200   200   200   200   200   200   200   403
GET /clubs/{club}                                    200   200   200   200   200   200   200   200   403
GET /clubs/{club}/members                            403   403   200   200   403   200   403   403   403
GET /clubs/{open_club}/members                       200   200   200   200   200   200   200   200   403
GET /clubs/{club}/online                             403   403   200   200   403   200   403   403   403
GET /clubs/{club}/leaderboards/{rule}                403   403   200   200   403   200   403   403   403
GET /clubs/{club}/games                              403   403   200   200   403   200   403   403   403
GET /clubs/{club}/tournaments                        403   403   200   200   403   200   403   403   403
GET /clubs/{club}/code                               401   403   403   403   403   200   403   403   403
GET /clubs/{club}/removed                            401   403   403   403   403   200   403   403   403
GET /clubs/{club}/accounts                           401   403   403   403   403   200   403   403   403
GET /clubs/{club}/accounts.csv                       401   403   403   403   403   200   403   403   403
GET /clubs/{club}/silences                           401   403   403   403   403   200   403   403   403
POST /clubs                                          401   403   201   403   201   201   201   201   403
    {"name": "Another"}
POST /clubs/find                                     401   403   200   200   200   200   200   200   403
    {"code": "{club_code}"}
PATCH /clubs/{club}                                  401   403   403   403   403   200   403   403   403
    {"pupils_chat": false}
POST /clubs/{club}/close                             401   403   403   403   403   204   403   403   403
    {"pupils": "release"}
POST /clubs/{club}/join                              401   403   409   409   403   409   403   403   403
POST /clubs/{club}/join                              401   403   409   409   200   409   200   200   403
    {"code": "{club_code}"}
POST /clubs/{club}/leave                             401   403   204   403   403   409   403   403   403
POST /clubs/{club}/code                              401   403   403   403   403   200   403   403   403
PUT /clubs/{club}/members/{member}                   401   403   403   403   403   204   403   403   403
    {"role": "leader"}
DELETE /clubs/{club}/members/{ada}                   401   403   403   403   403   204   403   403   403
DELETE /clubs/{club}/removed/{removed}               401   403   403   403   403   204   403   403   403
POST /clubs/{club}/tournaments/{club_event}/entries  401   403   403   403   403   200   403   403   403
POST /clubs/{club}/accounts/preview                  401   403   403   403   403   200   403   403   403
    {new_name}
POST /clubs/{club}/accounts                          401   403   403   403   403   201   403   403   403
    {new_name}
PATCH /clubs/{club}/accounts/{pupil}                 401   403   403   403   403   204   403   403   403
    {"chat": false}
PATCH /clubs/{club}/accounts/{ada}                   401   403   403   403   403   403   403   403   403
    {"chat": false}
POST /clubs/{club}/passwords                         401   403   403   403   403   200   403   403   403
    {"names": ["{pupil}"]}
POST /clubs/{club}/passwords                         401   403   403   403   403   403   403   403   403
    {"names": ["ada"]}
POST /clubs/{club}/accounts/{pupil}/release          401   403   403   403   403   204   403   403   403
DELETE /clubs/{club}/accounts/{pupil}                401   403   403   403   403   204   403   403   403
DELETE /clubs/{club}/accounts/{ada}                  401   403   403   403   403   403   403   403   403
PUT /clubs/{club}/silences/{ada}                     401   403   403   403   403   204   403   403   403
DELETE /clubs/{club}/silences/{ada}                  401   403   403   403   403   204   403   403   403
watch_club                                           401   out   ok    ok    out   ok    out   out   403
    {"club": "{club}"}
unwatch_club                                         401   ok    ok    ok    ok    ok    ok    ok    403
    {"club": "{club}"}
club_chat                                            401   out   ok    ok    out   ok    out   out   403
    {"club": "{club}", "text": "Hello"}

GET /puzzles/next                                    401   200   200   200   200   200   200   200   403
GET /puzzles/daily                                   200   200   200   200   200   200   200   200   403
GET /puzzles/lessons                                 200   200   200   200   200   200   200   200   403
GET /puzzles/record                                  401   200   200   200   200   200   200   200   403
GET /puzzles/mistakes                                401   200   200   200   200   200   200   200   403
GET /puzzles/{stock_puzzle}                          401   200   200   200   200   200   200   200   403
GET /puzzles/{lesson}                                200   200   200   200   200   200   200   200   403
POST /puzzles/{lesson}/attempts                      401   200   200   200   200   200   200   200   403
    {"moves": ["a1"]}
POST /puzzles/{lesson}/hint                          401   200   200   200   200   200   200   200   403
POST /puzzles/{lesson}/solution                      401   200   200   200   200   200   200   200   403

GET /me/inbox                                        401   200   200   200   200   200   200   200   403
DELETE /me/inbox                                     401   204   204   204   204   204   204   204   403
DELETE /me/inbox/{item}                              401   204   204   204   204   204   204   204   403

GET /users?prefix=a                                  401   200   200   200   200   200   200   200   403
GET /users/{ada}/status                              401   200   200   200   200   200   200   200   403
GET /me/following                                    401   200   200   200   200   200   200   200   403
PUT /me/following/{ada}                              401   204   204   204   204   204   204   204   403
DELETE /me/following/{ada}                           401   204   204   204   204   204   204   204   403
GET /me/challenge-settings                           401   200   200   200   200   200   200   200   403
PUT /me/challenge-settings                           401   204   204   204   204   204   204   204   403
    {"accept_from": "everyone"}

GET /me/notices                                      401   200   200   200   200   200   200   200   403
GET /moderation/reports                              401   403   403   403   403   403   403   200   403
GET /moderation/reports/{report}                     401   403   403   403   403   403   403   200   403
GET /moderation/users/{ada}                          401   403   403   403   403   403   403   200   403
GET /moderation/audit                                401   403   403   403   403   403   403   200   403
DELETE /me/notices/{one}                             401   204   204   204   204   204   204   204   403
POST /reports                                        401   204   204   204   204   204   204   204   403
    {"kind": "name", "name": "ada", "reason": "abuse"}
POST /moderation/acts                                401   403   403   403   403   403   403   200   403
    {"act": "warn", "user": {ada_id}, "reason": "Be kind"}

GET /users/{ada}/evidence                            401   403   403   403   403   403   403   200   403
GET /users/{ada}/evidence?tournament={event}         401   403   403   403   403   403   200   200   403
POST /users/{ada}/evidence                           401   403   403   403   403   403   403   202   403
POST /users/{ada}/evidence                           401   403   403   403   403   403   202   202   403
    {"tournament": "{event}"}

GET /catalog/studies                                 200   200   200   200   200   200   200   200   200
GET /me/studies                                      401   200   200   200   200   200   200   200   403
GET /studies/{study}                                 404   404   200   200   404   200   404   404   403
POST /studies/{study}/chapters/{chapter}/view        404   404   200   200   404   200   404   404   403
POST /studies/{study}/chapters/{chapter}/transposing 404   404   200   200   404   200   404   404   403
GET /studies/{study}/record                          404   404   200   200   404   200   404   404   403
GET /studies/{study}/import                          401   404   200   200   404   200   404   404   403
GET /me/studies/record                               401   200   200   200   200   200   200   200   403
POST /studies/search                                 401   200   200   200   200   200   200   200   403
    {"position": {}}
POST /studies/search                                 404   404   200   200   404   200   404   404   403
    {"position": {}, "study": "{study}"}
watch_study                                          401   none  ok    ok    none  ok    none  none  403
    {"study": "{study}"}
unwatch_study                                        401   ok    ok    ok    ok    ok    ok    ok    403
    {"study": "{study}"}
POST /studies                                        401   201   201   201   201   201   201   201   403
    {"name": "Openings"}
PATCH /studies/{study}                               401   404   200   403   404   403   404   404   403
    {"name": "Renamed"}
POST /studies/{study}/chapters                       401   404   201   403   404   201   404   404   403
POST /studies/{study}/import                         401   404   201   403   404   201   404   404   403
    (;B[hh])
PATCH /studies/{study}/chapters/{chapter}            401   404   200   403   404   200   404   404   403
    {"name": "Renamed"}
POST /studies/{study}/chapters/{chapter}/edits       401   404   200   403   404   200   404   404   403
    {"op": "play", "moves": ["h8"]}
DELETE /studies/{study}/chapters/{chapter}           401   404   204   403   404   204   404   404   403
DELETE /studies/{study}/club                         401   404   204   403   404   204   404   404   403
DELETE /studies/{study}                              401   404   204   403   404   403   404   204   403

GET /catalog/puzzle-sets                             200   200   200   200   200   200   200   200   200
GET /me/puzzle-sets                                  401   200   200   200   200   200   200   200   403
GET /puzzle-sets/{set}                               200   200   200   200   200   200   200   200   403
GET /puzzle-sets/{set}/entries                       401   403   403   403   403   200   403   403   403
GET /me/homework                                     401   200   200   200   200   200   200   200   403
GET /clubs/{club}/homework                           401   403   200   200   403   200   403   403   403
GET /homework/{homework}                             401   403   200   200   403   200   403   403   403
GET /homework/{homework}/table                       401   403   403   403   403   200   403   403   403
GET /homework/{homework}/table.csv                   401   403   403   403   403   200   403   403   403
POST /clubs/{club}/homework                          401   403   403   403   403   201   403   403   403
    {"set": "{set}", "due": {tomorrow}}
PATCH /homework/{homework}                           401   403   403   403   403   204   403   403   403
    {"update": true}
DELETE /homework/{homework}                          401   403   403   403   403   204   403   403   403
POST /puzzle-sets                                    401   201   201   201   201   201   201   201   403
    {"title": "Fours"}
PATCH /puzzle-sets/{set}                             401   403   403   403   403   204   403   403   403
    {"title": "Renamed"}
POST /puzzle-sets/{set}/stock                        401   403   403   403   403   200   403   403   403
POST /puzzle-sets/{set}/puzzles                      401   403   403   403   403   200   403   403   403
    {"ids": ["{finished_puzzle}"]}
POST /puzzle-sets/{set}/positions                    401   403   403   403   403   202   403   403   403
    {"position": {"size": 15}}
POST /puzzle-sets/{set}/file                         401   403   403   403   403   202   403   403   403
    (;SZ[15])
PATCH /puzzle-sets/{set}/entries/{entry}             401   403   403   403   403   204   403   403   403
    {"name": "First"}
DELETE /puzzle-sets/{set}/entries/{entry}            401   403   403   403   403   204   403   403   403
DELETE /puzzle-sets/{set}                            401   403   403   403   403   204   403   204   403
"""
CODES = {"out": "not_member", "shut": "chat_closed", "none": "study_not_found"}


def rows():
    """Each request with its body, and what each role gets."""
    header, *lines = re.split(r"\n+(?! )", TABLE.strip())
    assert tuple(header.split()) == ROLES
    for line, _, body in (each.partition("\n") for each in lines):
        request, *outcomes = line.rsplit(maxsplit=len(ROLES))
        yield request, body.strip() or "{}", [CODES.get(each, each) for each in outcomes]


def shape(request):
    return re.sub(r"{\w+}", "{}", request.partition("?")[0].replace("/api/v1", ""))


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
async def test_every_new_route_and_request_has_a_row(site):
    first = releases()[0]
    released = {"GET /openapi.json", "SOCKET /ws", *map(shape, first.read("routes")["routes"])}
    for name, schema in first.read("messages")["$defs"].items():
        if name.endswith("Request"):
            kind = schema["properties"]["type"]
            released.update(kind.get("enum") or [kind["const"]])
    models = get_args(get_args(Request)[0])
    offered = {kind for model in models for kind in get_args(model.model_fields["type"].annotation)}
    # The browser client's files are the same for everybody.
    files = {f"GET {route.path}" for route in web.router.routes}
    for route in iter_route_contexts(site.app.routes):
        methods = {method.replace("HEAD", "GET") for method in route.methods or ["SOCKET"]}
        offered.update(map(shape, {f"{method} {route.path}" for method in methods} - files))
    assert {shape(request) for request, _, _ in rows()} == offered - released


@pytest.mark.slow
@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
@pytest.mark.parametrize("settings", [{"computer": True, "rate_limits": False}])
async def test_each_role_gets_what_its_row_says_and_a_refusal_writes_nothing(site):
    world, wrong = World(site), []
    await world.populate()
    with closing(sqlite3.connect(site.database_url.removeprefix("sqlite:///"))) as watcher:

        def commits():
            return watcher.execute("PRAGMA data_version").fetchone()

        for request, body, outcomes in rows():
            method, _, target = request.rpartition(" ")
            for role, expected in zip(ROLES, outcomes, strict=True):
                path, content = await world.fill(target), await world.fill(body)
                player = await world.person(role)
                await site.time.advance(0)
                before = commits()
                if method:
                    got = await world.over_http(player, method, path, content)
                else:
                    got = await world.over_socket(player, path, content)
                if got != expected:
                    wrong.append(f"{request} {body} as {role}: {got}, not {expected}")
                if commits() != before:
                    world.forget(used=target + body if method else "")  # a line of chat spoils nothing
                    if not got.startswith(("2", "ok")):
                        wrong.append(f"{request} {body} as {role} was refused, and wrote something")
    assert not wrong, "\n".join(wrong)
