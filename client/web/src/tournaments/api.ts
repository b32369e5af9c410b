import { call, withBody } from "../net/rest";
import type {
  BoardResult,
  Crosstable,
  EntryCode,
  FixedBoards,
  LogPage,
  OwnTournaments,
  PlacingPage,
  RoundView,
  TournamentCatalog,
  TournamentChanges,
  TournamentPage,
  TournamentSummary,
  TournamentView,
  Wall,
} from "../protocol.generated";

/** The generated type spells out every length that these two lists may have. */
export type Changes = Omit<TournamentChanges, "helpers" | "tiebreaks"> & {
  helpers?: string[];
  tiebreaks?: string[];
};

const quote = encodeURIComponent;
const [post, put, patch] = [withBody("POST"), withBody("PUT"), withBody("PATCH")];

/** A tournament's path is the same among the screens and in the API. */
export const tournamentPath = (id: string, part = "") => `/tournaments/${quote(id)}${part && `/${part}`}`;
const at = tournamentPath;

export const api = {
  catalog: () => call<TournamentCatalog>("/catalog/tournaments"),
  list: (status: TournamentSummary["status"], cursor = "", limit = 20) =>
    call<TournamentPage>(`/tournaments?status=${status}&limit=${limit}&cursor=${quote(cursor)}`),
  own: () => call<OwnTournaments>("/me/tournaments"),
  placings: (name: string, cursor: string) =>
    call<PlacingPage>(`/users/${quote(name)}/tournaments?limit=5&cursor=${quote(cursor)}`),
  view: (id: string) => call<TournamentView>(at(id)),
  wall: (id: string) => call<Wall>(at(id, "wall")),
  round: (id: string, round: number) => call<RoundView>(at(id, `rounds/${round}`)),
  crosstable: (id: string, cursor: string) => call<Crosstable>(at(id, `crosstable?cursor=${quote(cursor)}`)),
  log: (id: string, cursor: string) => call<LogPage>(at(id, `log?cursor=${quote(cursor)}`)),
  join: (id: string, code?: string) => post<TournamentSummary>(at(id, "join"), { code }),
  withdraw: (id: string) => post<TournamentSummary>(at(id, "withdraw"), {}),

  create: (plan: Changes) => post<TournamentView>("/tournaments", plan),
  edit: (id: string, changes: Changes) => patch(at(id), changes),
  start: (id: string, round: number) => post(at(id, "start"), { round }),
  act: (id: string, act: "pause" | "resume" | "end") => post(at(id, act), {}),
  add: (id: string, names: string[]) => post(at(id, "players"), { names }),
  remove: (id: string, name: string) => call(at(id, `players/${quote(name)}`), { method: "DELETE" }),
  pairing: (id: string) => call<RoundView>(at(id, "pairing")),
  fixPairing: (id: string, boards: FixedBoards) => put<RoundView>(at(id, "pairing"), boards),
  setResult: (id: string, round: number, board: number, result: BoardResult) =>
    put(at(id, `rounds/${round}/boards/${board}`), result),
  postMessage: (id: string, text: string) => post(at(id, "messages"), { text }),
  code: (id: string) => call<EntryCode>(at(id, "code")),
  changeCode: (id: string) => post<EntryCode>(at(id, "code"), {}),
};
