"""Print the protocol as JSON Schema, from which the browser client's types are generated."""

import json
from typing import Any

from pydantic import BaseModel, TypeAdapter

from wuzi.protocol import (
    catalog,
    clubs,
    evidence,
    explorer,
    following,
    homework,
    inbox,
    messages,
    moderation,
    puzzles,
    requests,
    rest,
    studies,
    study,
    study_files,
    tournaments,
)


class _Bodies(BaseModel):
    catalog: catalog.Catalog
    session: rest.Session
    who_am_i: rest.WhoAmI
    profile: rest.Profile
    games: rest.GamePage
    ratings: rest.RatingPage
    leaderboard: rest.Leaderboard
    activity: rest.Activity
    blocks: rest.Blocks
    bots: rest.Bots
    bot_token: rest.NewBotToken
    position: study.PositionView
    error: rest.ErrorBody
    club_catalog: clubs.ClubCatalog
    club: clubs.ClubView
    clubs_page: clubs.ClubPage
    own_clubs: clubs.OwnClubs
    members: clubs.MemberPage
    club_users: clubs.ClubUsers
    club_games: clubs.ClubGames
    club_entries: clubs.ClubEntries
    list_preview: clubs.ListPreview
    slips: clubs.Slips
    pupils: clubs.Pupils
    reports: moderation.ReportPage
    act_done: moderation.ActDone
    audit: moderation.AuditPage
    silences: moderation.Silences
    notices: moderation.Notices
    waiting: inbox.Inbox
    evidence_shown: evidence.Evidence
    explored: explorer.Explored
    followed: following.PlayerStatuses
    found_players: following.FoundPlayers
    challenge_settings: following.ChallengeSettings
    daily_puzzle: puzzles.DailyPuzzle
    lesson_puzzles: puzzles.LessonPuzzles
    attempt_result: puzzles.AttemptResult
    puzzle_hint: puzzles.PuzzleHint
    puzzle_solution: puzzles.PuzzleSolution
    puzzle_record: puzzles.PuzzleRecord
    mistakes: puzzles.MistakePage
    set_catalog: homework.SetCatalog
    sets: homework.SetList
    set_view: homework.SetView
    set_entries: homework.SetEntries
    set_addition: homework.SetAddition
    homework_list: homework.HomeworkList
    homework_view: homework.HomeworkView
    homework_table: homework.HomeworkTable
    study_imported: study_files.StudyImported
    study_imports: study_files.StudyImports
    study_catalog: studies.StudyCatalog
    study_list: studies.StudyList
    study_view: studies.StudyView
    stale_edit: studies.StaleEditBody
    study_places: studies.StudyPlaces
    transposing_moves: studies.TransposingMoves
    tournament_catalog: tournaments.TournamentCatalog
    tournaments_page: tournaments.TournamentPage
    own_tournaments: tournaments.OwnTournaments
    placings: tournaments.PlacingPage
    round: tournaments.RoundView
    crosstable: tournaments.Crosstable
    tournament_log: tournaments.LogPage
    entry_code: tournaments.EntryCode


class _Forms(BaseModel):
    new_club: clubs.NewClub
    club_changes: clubs.ClubChanges
    club_closing: clubs.ClubClosing
    pupil_changes: clubs.PupilChanges
    list_options: clubs.ListOptions
    new_report: moderation.NewReport
    act: moderation.Act
    new_silence: moderation.NewSilence
    explorer_query: explorer.ExplorerQuery
    puzzle_query: puzzles.PuzzleQuery
    set_changes: homework.SetChanges
    stock_pick: homework.StockPick
    entry_changes: homework.SetEntryChanges
    homework_changes: homework.HomeworkChanges
    new_study: studies.NewStudy
    study_changes: studies.StudyChanges
    new_chapter: studies.NewChapter
    chapter_changes: studies.ChapterChanges
    chapter_path: studies.ChapterPath
    study_edit: studies.Edit
    study_search: studies.StudySearch
    new_tournament: tournaments.NewTournament
    tournament_changes: tournaments.TournamentChanges
    fixed_boards: tournaments.FixedBoards
    board_result: tournaments.BoardResult


def _tidy(schema: Any) -> Any:
    """Drop the titles of fields, each of which would become a type of its own."""
    if isinstance(schema, list):
        return [_tidy(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    # A field that is itself named "title" has a schema as its value.
    dropped = ("default",) if isinstance(schema.get("title"), dict) else ("title", "default")
    tidy = {key: _tidy(value) for key, value in schema.items() if key not in dropped}
    if "prefixItems" in tidy:  # the generator reads tuples in the older draft's spelling
        tidy["items"] = tidy.pop("prefixItems")
    return tidy


def main() -> None:
    roots, shared = TypeAdapter.json_schemas(
        [
            ("ClientMessage", "validation", TypeAdapter(requests.Request)),
            ("ServerMessage", "serialization", TypeAdapter(messages.ServerMessage)),
            # Its defaults are left out when it is sent, which makes it look like an input.
            ("RecordFile", "validation", TypeAdapter(study.Records)),
            ("RestBodies", "serialization", TypeAdapter(_Bodies)),
            ("RestForms", "validation", TypeAdapter(_Forms)),
        ]
    )
    definitions = shared["$defs"] | {name: schema for (name, _), schema in roots.items()}
    print(
        json.dumps({"$defs": _tidy(definitions), "anyOf": [{"$ref": f"#/$defs/{name}"} for name, _ in roots]})
    )


if __name__ == "__main__":
    main()
