import type {
  ErrorBody,
  GamePage,
  GameView,
  Leaderboard,
  Profile,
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

function post<T>(path: string, body?: Credentials): Promise<T> {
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
  games: (player: string, cursor: string) =>
    call<GamePage>(`/games?${new URLSearchParams({ player, cursor })}`),
  leaderboard: (rule: Rule, cursor: string) =>
    call<Leaderboard>(`/leaderboards/${rule}?cursor=${quote(cursor)}`),
};
