import { call, withBody } from "../net/rest";
import type {
  ClubCatalog,
  ClubChanges,
  ClubClosing,
  ClubEntries,
  ClubGames,
  ClubPage,
  ClubSummary,
  ClubUsers,
  ClubView,
  EntryCode,
  Leaderboard,
  ListPreview,
  MemberPage,
  PupilChanges,
  Pupils,
  Rule,
  Slips,
  TournamentPage,
  TournamentSummary,
} from "../protocol.generated";
import { clubPath as at, noteClubChange } from "./own";

/** How to read a class list, where the server should not work it out by itself. */
export type ListOptions = Partial<Record<"columns" | "separator" | "encoding", string>>;

export interface ClassList {
  body: Blob | string;
  options: ListOptions;
}

const quote = encodeURIComponent;
const [post, put, patch] = [withBody("POST"), withBody("PUT"), withBody("PATCH")];
const remove = (path: string) => call(path, { method: "DELETE" });
const query = (options: ListOptions) => new URLSearchParams(Object.entries(options).filter(([, is]) => is));

/** The server says nothing while it works through accounts, and a password takes it a moment to hash. */
const waitsFor = (accounts: number) => [10_000 + 500 * accounts];

/** The screen does not wait for the push to show a change. One that got no answer may have been made too. */
const change = <T>(request: Promise<T>) => request.finally(noteClubChange);

export const api = {
  catalog: () => call<ClubCatalog>("/catalog/clubs"),
  list: (search: string, cursor: string) =>
    call<ClubPage>(`/clubs?${new URLSearchParams({ search, cursor })}`),
  find: (code: string) => post<ClubSummary>("/clubs/find", { code }),
  view: (id: string) => call<ClubView>(at(id)),
  members: (id: string, cursor: string) =>
    call<MemberPage>(at(id, `members?limit=50&cursor=${quote(cursor)}`)),
  online: (id: string) => call<ClubUsers>(at(id, "online")),
  leaderboard: (id: string, rule: Rule, cursor: string) =>
    call<Leaderboard>(at(id, `leaderboards/${rule}?cursor=${quote(cursor)}`)),
  games: (id: string, cursor: string) => call<ClubGames>(at(id, `games?cursor=${quote(cursor)}`)),
  tournaments: (id: string, status: TournamentSummary["status"], cursor: string) =>
    call<TournamentPage>(at(id, `tournaments?status=${status}&cursor=${quote(cursor)}`)),
  found: (club: ClubChanges) => change(post<ClubView>("/clubs", club)),
  join: (id: string, code?: string) => change(post(at(id, "join"), { code })),
  leave: (id: string) => change(post(at(id, "leave"), {})),

  edit: (id: string, changes: ClubChanges) => change(patch(at(id), changes)),
  close: (id: string, closing: ClubClosing, pupils: number) =>
    change(post(at(id, "close"), closing, waitsFor(pupils))),
  code: (id: string) => call<EntryCode>(at(id, "code")),
  changeCode: (id: string) => change(post(at(id, "code"), {})),
  setRole: (id: string, name: string, role: "leader" | "member") =>
    change(put(at(id, `members/${quote(name)}`), { role })),
  remove: (id: string, name: string) => change(remove(at(id, `members/${quote(name)}`))),
  removed: (id: string) => call<ClubUsers>(at(id, "removed")),
  letBack: (id: string, name: string) => change(remove(at(id, `removed/${quote(name)}`))),
  enterAll: (id: string, tournament: string) =>
    post<ClubEntries>(at(id, `tournaments/${quote(tournament)}/entries`), {}),

  pupils: (id: string) => call<Pupils>(at(id, "accounts")),
  preview: (id: string, { body, options }: ClassList) =>
    call<ListPreview>(at(id, `accounts/preview?${query(options)}`), {
      method: "POST",
      body,
      waits: waitsFor(0),
    }),
  makePupils: (id: string, { body, options }: ClassList, count: number) =>
    change(
      call<Slips>(at(id, `accounts?${query(options)}`), { method: "POST", body, waits: waitsFor(count) }),
    ),
  resetPasswords: (id: string, names: string[]) =>
    post<Slips>(at(id, "passwords"), { names }, waitsFor(names.length)),
  editPupil: (id: string, name: string, changes: PupilChanges) =>
    change(patch(at(id, `accounts/${quote(name)}`), changes)),
  releasePupil: (id: string, name: string) => change(post(at(id, `accounts/${quote(name)}/release`), {})),
  deletePupil: (id: string, name: string) => change(remove(at(id, `accounts/${quote(name)}`))),
};
