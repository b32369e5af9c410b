import { useContext, useState } from "preact/hooks";
import { api as clubs } from "../../clubs/api";
import { roleIn } from "../../clubs/own";
import { RealNamesSwitch } from "../../clubs/realNames";
import { useClub } from "../../clubs/useClub";
import type { ClubEntries, TournamentView } from "../../protocol.generated";
import { me } from "../../state/session";
import { useAttempt } from "../../ui/attempt";
import { confirm } from "../../ui/confirm";
import { nameOf, RealNames } from "../../ui/users";
import { api, tournamentPath } from "../api";
import { join } from "../own";
import { Refusal } from "../Refusal";
import { isSlow } from "../slow";
import { t } from "../texts";
import { statusIn } from "../watching";
import { EvidenceDialog } from "./EvidenceDialog";
import { MessageDialog } from "./MessageDialog";
import { PlayersDialog } from "./PlayersDialog";
import { mostRounds } from "./pairing";
import "./directing.css";

const ABSENT_NAMED = 12;

const activeIn = (view: TournamentView) => view.standings.filter(({ status }) => status === "active").length;

const leadsClub = ({ club = null }: TournamentView) => roleIn(club) === "leader";

/** What the director should do next, or what will happen by itself. */
function nextStep(view: TournamentView) {
  if (view.status === "finished") return "finished";
  if (view.playing)
    return view.boards.some((board) => board.over_the_board && !board.scores) ? "enterResults" : "playing";
  if (activeIn(view) < 2) return view.round ? "tooFew" : leadsClub(view) ? "enterClub" : "invite";
  if (isSlow(view) && !view.next_round_at) return "startSlow";
  return view.next_round_at ? "automatic" : view.over_the_board ? "startReal" : "start";
}

/** A whole club is entered whether it is there or not, so its director hears who would lose by not coming. */
async function mayStartWithAbsent(view: TournamentView, realNames: ReadonlyMap<string, string>) {
  if (!view.club || view.over_the_board || isSlow(view)) return true;
  // This is only advice. A round can start without it.
  const online = await clubs.online(view.club).catch(() => undefined);
  if (!online) return true;
  const here = new Set(online.items.map(({ id }) => id));
  const absent = view.standings.filter(({ id, status }) => status === "active" && !here.has(id));
  if (absent.length === 0) return true;
  const named = absent.slice(0, ABSENT_NAMED).map((player) => realNames.get(player.name) || nameOf(player));
  const names = named.join(t("tournament.comma")) + (absent.length > ABSENT_NAMED ? "…" : "");
  return confirm({
    question: t("direct.absentSure", { count: absent.length }),
    detail: t("direct.absentMeans", { names }),
    action: t("direct.startAnyway"),
  });
}

/** Fewer players may come than were planned for. That is mended here, and not refused. */
async function start(view: TournamentView): Promise<void> {
  const count = activeIn(view);
  const rounds = mostRounds(count);
  if (view.round === 0 && view.format === "swiss" && (view.rounds ?? 0) > rounds) {
    const question = t("direct.fewerRoundsSure", { rounds });
    const detail = t("direct.fewerRoundsMeans", { count, planned: view.rounds ?? 0 });
    if (!(await confirm({ question, detail, action: t("direct.fewerRounds") }))) return;
    await api.edit(view.id, { rounds });
  }
  await api.start(view.id, view.round + 1);
}

async function end({ id, round }: TournamentView): Promise<void> {
  const kind = round ? "end" : "callOff";
  const question = {
    question: t(`direct.${kind}Sure`),
    detail: t(`direct.${kind}Means`),
    action: t(`direct.${kind}Now`),
  };
  if (await confirm(question)) await api.act(id, "end");
}

async function stepDown({ id, helpers }: TournamentView): Promise<void> {
  const others = helpers.filter((helper) => helper.id !== me.peek()?.id).map(({ name }) => name);
  if (await confirm({ question: t("direct.stepDownSure"), action: t("direct.stepDown") }))
    await api.edit(id, { helpers: others });
}

const describeEntries = ({ entered, invited, skipped }: ClubEntries) =>
  [
    t("direct.clubEntered", { count: entered }),
    invited && t("direct.clubInvited", { count: invited }),
    skipped && t("direct.clubSkipped", { count: skipped }),
  ]
    .filter(Boolean)
    .join(" ");

/** The director's controls. */
export function Desk({ view }: { view: TournamentView }) {
  const [dialog, setDialog] = useState<"players" | "message" | "evidence">();
  const { attempt, isBusy, error } = useAttempt();
  const [entries, setEntries] = useState<ClubEntries>();
  const { id, paused, club } = view;
  const { club: ownClub } = useClub(leadsClub(view) ? club : undefined);
  const realNames = useContext(RealNames);
  const step = nextStep(view);
  const close = () => setDialog(undefined);
  const isOver = step === "finished";
  const mayPlay = view.takes_entries && view.players !== "bots" && !statusIn(view);
  const startsByItself =
    (view.pause !== null && !isSlow(view)) || (view.round === 0 && view.starts_at !== null);
  return (
    <section class="card desk" aria-label={t("direct.title")}>
      <p>
        <b>{t("direct.title")}</b> {t(`direct.step.${step}`)}
      </p>
      <div class="buttons">
        {club && view.takes_entries && leadsClub(view) && (
          <button
            type="button"
            class={step === "enterClub" ? "primary" : undefined}
            aria-disabled={isBusy}
            onClick={() => attempt(() => clubs.enterAll(club, id).then(setEntries))}
          >
            {t("direct.enterClub")}
          </button>
        )}
        {!isOver && !view.playing && (
          <button
            type="button"
            class="primary"
            disabled={activeIn(view) < 2}
            aria-disabled={isBusy}
            onClick={() => attempt(async () => (await mayStartWithAbsent(view, realNames)) && start(view))}
          >
            {t(isSlow(view) ? "direct.startAll" : "direct.start", { round: view.round + 1 })}
          </button>
        )}
        {step === "enterResults" && (
          <a
            class="button primary"
            href={`${tournamentPath(id)}?show=pairings`}
            onClick={() => document.querySelector(".part")?.scrollIntoView()}
          >
            {t("direct.enterResults")}
          </a>
        )}
        {!isOver && (startsByItself || paused) && (
          <button type="button" onClick={() => attempt(() => api.act(id, paused ? "resume" : "pause"))}>
            {t(paused ? "direct.resume" : "direct.pause")}
          </button>
        )}
        {!isOver && (
          <button type="button" onClick={() => setDialog("players")}>
            {t("direct.players")}
          </button>
        )}
        <button type="button" onClick={() => setDialog("message")}>
          {t("direct.message")}
        </button>
        {view.round > 0 && (
          <button type="button" onClick={() => setDialog("evidence")}>
            {t("direct.evidence")}
          </button>
        )}
        {mayPlay && (
          <button type="button" onClick={() => attempt(() => join(id))}>
            {t("tournament.playToo")}
          </button>
        )}
        {!isOver && (
          <>
            <a class="button" href={tournamentPath(id, "edit")}>
              {t("direct.edit")}
            </a>
            <button type="button" onClick={() => attempt(() => end(view))}>
              {t(view.round ? "direct.end" : "direct.callOff")}
            </button>
          </>
        )}
        {!isOver && view.director.id !== me.value?.id && (
          <button type="button" onClick={() => attempt(() => stepDown(view))}>
            {t("direct.stepDown")}
          </button>
        )}
      </div>
      <RealNamesSwitch club={ownClub} />
      {entries?.tournament.round === view.round && (
        <p class="detail" role="status">
          {describeEntries(entries)}
        </p>
      )}
      <Refusal error={error} />
      {dialog === "players" && <PlayersDialog view={view} onClose={close} />}
      {dialog === "evidence" && <EvidenceDialog view={view} onClose={close} />}
      {dialog === "message" && <MessageDialog id={id} onClose={close} />}
    </section>
  );
}
