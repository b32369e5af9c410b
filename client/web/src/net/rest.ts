import type {
  Activity,
  Blocks,
  ErrorBody,
  GamePage,
  GameView,
  Leaderboard,
  Profile,
  RatingPage,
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

async function call<T>(path: string, init?: RequestInit): Promise<T> {
  const response = await fetch(`/api/v1${path}`, init).catch(() => undefined);
  const body = await response?.json().catch(() => undefined);
  if (response?.ok) return body;
  // A proxy in front of a stopped server answers too, but not in our words.
  throw new Failure((body as Partial<ErrorBody> | undefined)?.error?.code ?? "offline");
}

function post<T>(path: string, body?: object): Promise<T> {
  return call(path, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });
}

const quote = encodeURIComponent;

export const rest = {
  me: () => call<WhoAmI>("/me"),
  guest: () => post<Session>("/guests"),
  register: (credentials: Credentials) => post<Session>("/users", credentials),
  signIn: (credentials: Credentials) => post<Session>("/login", credentials),
  signOut: () => post<void>("/logout"),
  profile: (name: string) => call<Profile>(`/users/${quote(name)}`),
  game: (id: string) => call<GameView>(`/games/${quote(id)}`),
  seek: (id: string) => call<SeekView>(`/seeks/${quote(id)}`),
  signOutEverywhere: () => post<void>("/me/logout-everywhere"),
  changePassword: (password: string, new_password: string) =>
    post<void>("/me/password", { password, new_password }),
  deleteAccount: (password: string) => post<void>("/me/delete", { password }),
  blocks: () => call<Blocks>("/me/blocks"),
  block: (name: string, blocked: boolean) =>
    call<void>(`/me/blocks/${quote(name)}`, { method: blocked ? "PUT" : "DELETE" }),
  activity: () => call<Activity>("/activity"),
  ratings: (name: string, rule: Rule) => call<RatingPage>(`/users/${quote(name)}/ratings/${rule}?limit=200`),
  headToHead: (name: string, opponent: string) =>
    call<Results>(`/users/${quote(name)}/against/${quote(opponent)}`),
  games: (player: string, filters: string, cursor: string) =>
    call<GamePage>(`/games?${filters}&${new URLSearchParams({ player, cursor })}`),
  leaderboard: (rule: Rule, cursor: string) =>
    call<Leaderboard>(`/leaderboards/${rule}?cursor=${quote(cursor)}`),
};
