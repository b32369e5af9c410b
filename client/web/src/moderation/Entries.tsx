import { formatDate } from "../i18n";
import type { AuditEntry, Conduct, PlaceView } from "../protocol.generated";
import { ActButton } from "./ActDialog";
import { undoOf } from "./acts";
import { placePath } from "./api";
import { conductPath } from "./state";
import { t, wordFor } from "./texts";

const SANCTIONS = [
  "warn",
  "mute",
  "rename",
  "ban",
  "void",
  "remove_line",
  "remove_set",
  "remove_study",
  "silence",
];

/** Leads to the user as moderators see them. */
export function ConductLink({ id, name }: { id: number | null; name: string }) {
  return (
    <a class="name" dir="auto" href={id ? conductPath(id) : undefined}>
      {name}
    </a>
  );
}

export function PlaceLink({ place }: { place: PlaceView }) {
  return (
    <a dir="auto" href={placePath(place)}>
      {place.name ?? wordFor("where", place.kind)}
    </a>
  );
}

/** Entries of the audit. Given the `conduct` of their user, those that are still in force can be undone. */
export function Entries({ entries, conduct }: { entries: AuditEntry[]; conduct?: Conduct | null }) {
  return (
    <ul class="rows entries">
      {entries.map((entry) => {
        const undo = conduct && undoOf(entry, conduct);
        return (
          <li key={entry.id}>
            <div>
              <What entry={entry} namesUser={!conduct || entry.act === "rename"} />
              {entry.reason && <p dir="auto">{entry.reason}</p>}
              <Who entry={entry} />
            </div>
            {undo && <ActButton act={undo} user={conduct.user} label={t("act.undo")} />}
          </li>
        );
      })}
    </ul>
  );
}

function describeDetail(act: string, detail: string): string {
  if (act === "rename" || act === "remove_set" || act === "remove_study") return detail;
  if (["mute", "unmute", "ban", "unban"].includes(act)) return t("entry.passedOn", { name: detail });
  return detail
    .split(", ")
    .map((word) => wordFor("detail", word))
    .join(" · ");
}

function What({ entry, namesUser }: { entry: AuditEntry; namesUser: boolean }) {
  const { act, user, detail, until } = entry;
  return (
    <p>
      <span class={SANCTIONS.includes(act) ? "badge sanction" : "badge"}>{wordFor("entry", act)}</span>
      {namesUser && user && <ConductLink id={entry.user_id} name={user} />}
      {detail && (
        <>
          {["rename", "role", "club_role"].includes(act) ? " → " : " · "}
          <bdi>{describeDetail(act, detail)}</bdi>
        </>
      )}{" "}
      <span class="detail">
        {until
          ? t("entry.until", { date: formatDate(until, true) })
          : act === "mute" && t("entry.untilLifted")}
      </span>
    </p>
  );
}

function Who({ entry: { at, via, actor, actor_id, place } }: { entry: AuditEntry }) {
  return (
    <p class="detail">
      {formatDate(at, true)}
      {" · "}
      {actor_id ? (
        <a dir="auto" href={`/moderation/audit?actor=${actor_id}`}>
          {t("entry.by", { name: actor ?? "" })}
        </a>
      ) : (
        `${wordFor("entry.via", via)}${actor ? ` (${actor})` : ""}`
      )}
      {place && (
        <>
          {" · "}
          <PlaceLink place={place} />
        </>
      )}
    </p>
  );
}
