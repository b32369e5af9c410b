import { call, TWICE, withBody } from "../net/rest";
import type {
  Act,
  ActDone,
  AuditPage,
  Conduct,
  NewReport,
  NewSilence,
  ReportPage,
  Silences,
} from "../protocol.generated";
import type { Place } from "./state";

const quote = encodeURIComponent;
const [post, put] = [withBody("POST"), withBody("PUT")];
const remove = (path: string) => call<void>(path, { method: "DELETE", waits: TWICE });

/** A place's path is the same among the screens and in the API, except for a game's. */
export const placePath = ({ kind, id }: { kind: string; id: string }) =>
  `/${kind === "game" ? kind : `${kind}s`}/${quote(id)}`;
const silencePath = (place: Place, name: string) => `${placePath(place)}/silences/${quote(name)}`;

export const api = {
  report: (report: NewReport) => post<void>("/reports", report, TWICE),
  acknowledge: (notice: number) => remove(`/me/notices/${notice}`),

  silences: (place: Place) => call<Silences>(`${placePath(place)}/silences`),
  silence: (place: Place, name: string, silence: NewSilence) => put<void>(silencePath(place, name), silence),
  unsilence: (place: Place, name: string) => remove(silencePath(place, name)),

  reports: (filter: string, cursor: string) =>
    call<ReportPage>(`/moderation/reports?${filter}&cursor=${quote(cursor)}`),
  conduct: (name: string) => call<Conduct>(`/moderation/users/${quote(name)}`),
  audit: (filter: string, cursor: string) =>
    call<AuditPage>(`/moderation/audit?${filter}&cursor=${quote(cursor)}`),
  act: (act: Act) => post<ActDone>("/moderation/acts", act),
};
