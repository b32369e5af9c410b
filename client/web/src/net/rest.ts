import type {
  Activity,
  Blocks,
  Bots,
  Catalog,
  ErrorBody,
  GameEvent,
  GamePage,
  Record as GameRecord,
  GameView,
  Leaderboard,
  NewBotToken,
  Position,
  PositionView,
  Profile,
  RatingPage,
  RecordFile,
  Results,
  Rule,
  SeekView,
  Session,
  WhoAmI,
} from "../protocol.generated";
import { Failure } from "./failure";

export interface Credentials {
  name: string;
  password: string;
}

export type Format = "sgf" | "psq" | "c5" | "moves" | "svg";

export interface ReadOptions {
  size?: number;
  rule?: Rule;
  rows_from_top?: boolean;
}

async function fetchOk(path: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(`/api/v1${path}`, init).catch(() => undefined);
  if (response?.ok) return response;
  // A proxy in front of a stopped server sends its own error page, which counts as being offline.
  const body: Partial<ErrorBody> | undefined = await response?.json().catch(() => undefined);
  throw new Failure(body?.error?.code ?? "offline", body?.error?.message);
}

async function call<T>(path: string, init?: RequestInit): Promise<T> {
  return (await fetchOk(path, init)).json().catch(() => undefined);
}

const file = async (path: string, init?: RequestInit) => (await fetchOk(path, init)).blob();

function post<T>(path: string, body?: object): Promise<T> {
  return call(path, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });
}

const quote = encodeURIComponent;

export const gamesFile = (name: string) => `/api/v1/users/${quote(name)}/record`;

export const rest = {
  catalog: (signal: AbortSignal) => call<Catalog>("/catalog", { signal }),
  me: (signal: AbortSignal) => call<WhoAmI>("/me", { signal }),
  guest: (signal: AbortSignal) => call<Session>("/guests", { method: "POST", signal }),
  register: (credentials: Credentials) => post<Session>("/users", credentials),
  signIn: (credentials: Credentials) => post<Session>("/login", credentials),
  signOut: () => post<void>("/logout"),
  profile: (name: string) => call<Profile>(`/users/${quote(name)}`),
  game: (id: string) => call<GameView>(`/games/${quote(id)}`),
  gameEvents: (id: string) => call<{ items: GameEvent["event"][] }>(`/games/${quote(id)}/events`),
  gameRecord: (id: string) => call<RecordFile>(`/games/${quote(id)}/record?format=json`),
  gameFile: (id: string, format: Format) => file(`/games/${quote(id)}/record?format=${format}`),
  readRecords: (body: Blob, options: ReadOptions) =>
    call<RecordFile>(`/records?${new URLSearchParams(Object.entries(options))}`, { method: "POST", body }),
  writeRecord: (record: GameRecord, format: Format) =>
    file(`/records/${format}`, { method: "POST", body: JSON.stringify(record) }),
  position: (position: Position) => post<PositionView>("/positions", position),
  seek: (id: string) => call<SeekView>(`/seeks/${quote(id)}`),
  signOutEverywhere: () => post<void>("/me/logout-everywhere"),
  changePassword: (password: string, new_password: string) =>
    post<void>("/me/password", { password, new_password }),
  deleteAccount: (password: string) => post<void>("/me/delete", { password }),
  blocks: () => call<Blocks>("/me/blocks"),
  block: (name: string, blocked: boolean) =>
    call<void>(`/me/blocks/${quote(name)}`, { method: blocked ? "PUT" : "DELETE" }),
  bots: () => call<Bots>("/me/bots"),
  createBot: (name: string) => post<NewBotToken>("/me/bots", { name }),
  deleteBot: (name: string) => call<void>(`/me/bots/${quote(name)}`, { method: "DELETE" }),
  createBotToken: (name: string) => post<NewBotToken>(`/me/bots/${quote(name)}/tokens`),
  revokeBotToken: (name: string, id: string) =>
    call<void>(`/me/bots/${quote(name)}/tokens/${id}`, { method: "DELETE" }),
  activity: () => call<Activity>("/activity"),
  ratings: (name: string, rule: Rule) => call<RatingPage>(`/users/${quote(name)}/ratings/${rule}?limit=200`),
  headToHead: (name: string, opponent: string) =>
    call<Results>(`/users/${quote(name)}/against/${quote(opponent)}`),
  games: (player: string, filters: string, cursor: string) =>
    call<GamePage>(`/games?${filters}&${new URLSearchParams({ player, cursor })}`),
  leaderboard: (rule: Rule, bots: boolean, cursor: string) =>
    call<Leaderboard>(`/leaderboards/${rule}?bots=${bots}&cursor=${quote(cursor)}`),
};
