import type {
  Activity,
  Blocks,
  Bots,
  Catalog,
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
import { type Call, fetchBody } from "./http";

export interface Credentials {
  name: string;
  password: string;
}

export type Format = "sgf" | "psq" | "c5" | "moves" | "svg";

export interface ReadOptions {
  size?: number;
  rule?: Rule;
  rows_from_top?: boolean;
  encoding?: string;
}

// What is harmless to repeat is tried twice. What is not gets one longer try.
export const TWICE = [4000, 8000];
const ONCE = [10_000];
// The server may work for a long time on a large file before it says anything.
const ONCE_FOR_A_FILE = [45_000];

function file(path: string, init: Partial<Call> = {}): Promise<Blob> {
  return fetchBody(`/api/v1${path}`, { waits: init.method ? ONCE : TWICE, ...init });
}

export async function call<T>(path: string, init?: Partial<Call>): Promise<T> {
  const text = await (await file(path, init)).text();
  try {
    return text ? JSON.parse(text) : (undefined as T);
  } catch {
    // Somebody else has answered, such as a hotel's sign-in page.
    throw new Failure("offline");
  }
}

export const withBody =
  (method: string) =>
  <T>(path: string, body?: object, waits = ONCE): Promise<T> =>
    call(path, {
      method,
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
      waits,
    });

const post = withBody("POST");

const upload = (body: Blob | string) => ({ method: "POST", body, waits: ONCE_FOR_A_FILE });

const quote = encodeURIComponent;

export const gamesFile = (name: string) => `/api/v1/users/${quote(name)}/record`;

export const rest = {
  catalog: (init: Call) => call<Catalog>("/catalog", init),
  me: (init: Call) => call<WhoAmI>("/me", init),
  guest: (init: Call) => call<Session>("/guests", { method: "POST", ...init }),
  register: (credentials: Credentials) => post<Session>("/users", credentials),
  signIn: (credentials: Credentials, take_guest_games: boolean) =>
    post<Session>("/login", { ...credentials, take_guest_games }),
  signOut: () => post<void>("/logout"),
  profile: (name: string) => call<Profile>(`/users/${quote(name)}`),
  game: (id: string) => call<GameView>(`/games/${quote(id)}`),
  gameEvents: (id: string) => call<{ items: GameEvent["event"][] }>(`/games/${quote(id)}/events`),
  gameRecord: (id: string) => call<RecordFile>(`/games/${quote(id)}/record?format=json`),
  importedGame: (number: string) => call<RecordFile>(`/explorer/imported/${quote(number)}`),
  gameFile: (id: string, format: Format) => file(`/games/${quote(id)}/record?format=${format}`),
  readRecords: (body: Blob, options: ReadOptions) =>
    call<RecordFile>(`/records?${new URLSearchParams(Object.entries(options))}`, upload(body)),
  writeRecord: (record: GameRecord | RecordFile, format: Format) =>
    file(`/records/${format}`, upload(JSON.stringify(record))),
  position: (position: Position) => post<PositionView>("/positions", position, TWICE),
  seek: (id: string) => call<SeekView>(`/seeks/${quote(id)}`),
  signOutEverywhere: () => post<void>("/me/logout-everywhere"),
  changePassword: (password: string, new_password: string) =>
    post<void>("/me/password", { password, new_password }),
  deleteAccount: (password: string) => post<void>("/me/delete", { password }),
  blocks: () => call<Blocks>("/me/blocks"),
  block: (name: string, blocked: boolean) =>
    call<void>(`/me/blocks/${quote(name)}`, { method: blocked ? "PUT" : "DELETE", waits: TWICE }),
  bots: () => call<Bots>("/me/bots"),
  createBot: (name: string) => post<NewBotToken>("/me/bots", { name }),
  deleteBot: (name: string) => call<void>(`/me/bots/${quote(name)}`, { method: "DELETE" }),
  createBotToken: (name: string) => post<NewBotToken>(`/me/bots/${quote(name)}/tokens`),
  revokeBotToken: (name: string, id: string) =>
    call<void>(`/me/bots/${quote(name)}/tokens/${id}`, { method: "DELETE" }),
  activity: () => call<Activity>("/activity"),
  ratings: (name: string, rule: Rule, slow: boolean) =>
    call<RatingPage>(`/users/${quote(name)}/ratings/${rule}?limit=200&slow=${slow}`),
  headToHead: (name: string, opponent: string) =>
    call<Results>(`/users/${quote(name)}/against/${quote(opponent)}`),
  games: (player: string, filters: string, cursor: string) =>
    call<GamePage>(`/games?${filters}&${new URLSearchParams({ player, cursor })}`),
  leaderboard: (rule: Rule, bots: boolean, slow: boolean, cursor: string) =>
    call<Leaderboard>(`/leaderboards/${rule}?bots=${bots}&slow=${slow}&cursor=${quote(cursor)}`),
};
