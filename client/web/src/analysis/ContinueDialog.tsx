import { useCallback, useMemo, useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { describeClock } from "../game/describe";
import { t } from "../i18n";
import { ComputerSelect, computerIn } from "../lobby/ComputerSelect";
import { presetClock } from "../lobby/form";
import { askForGame } from "../lobby/start";
import { computerLevels } from "../lobby/state";
import { failedWith } from "../net/failure";
import { rest } from "../net/rest";
import type { Color, SeekRequest } from "../protocol.generated";
import { catalog } from "../state/catalog";
import { Dialog } from "../ui/Dialog";
import { ErrorMessage } from "../ui/ErrorMessage";
import { useLoaded } from "../ui/hooks";
import { RadioGroup } from "../ui/RadioGroup";
import type { AnalysisGame } from "./analysisGame";
import { type Start, type StartingPoint, startAt } from "./continuing";
import { IMPLIED } from "./link";
import { toMove } from "./tree";

const COLORS = ["black", "white"] as const;

interface Props {
  game: AnalysisGame;
  from: StartingPoint;
  onClose(): void;
}

export function ContinueDialog({ game, from, onClose }: Props) {
  const start = useMemo(() => startAt(game, from), [game, from]);
  return <PlayDialog title={t("continue.title")} from={start} onClose={onClose} />;
}

/** The opening and who acts next in it, or null if it is over or does not fit the board. */
async function unfinishedOpening({ position, opening }: Start) {
  if (!opening) return null;
  try {
    const { in_opening, next } = await rest.position({ ...position, setup: { ...position.setup, opening } });
    return in_opening && next ? { opening, color: COLORS[next.seat] } : null;
  } catch (error) {
    if (failedWith(error, "invalid_settings", "wrong_count", "occupied")) return null;
    throw error;
  }
}

/** Starts a game from a position. `from` must keep its identity between renders. */
export function PlayDialog({ title, from, onClose }: { title: string; from: Start; onClose(): void }) {
  const { route } = useLocation();
  const { position, fouls = "refuse", clock: ownClock } = from;
  const own = ownClock && !("days" in ownClock) ? { ...IMPLIED.clock, ...ownClock } : null;
  const loaded = useLoaded(useCallback(() => unfinishedOpening(from), [from]));
  const [followsOpening, setFollowsOpening] = useState(true);
  const unfinished = followsOpening ? loaded.value : null;
  const next = unfinished?.color ?? toMove(position.setup);
  const [chosen, setColor] = useState<Color>();
  const color = chosen ?? next;
  const ownId = own ? describeClock(own) : "";
  const [clock, setClock] = useState(ownId);
  const [error, setError] = useState<unknown>();
  const [isAsking, setAsking] = useState(false);
  const isBusy = isAsking || loaded.value === undefined;

  async function start(opponent: NonNullable<SeekRequest["opponent"]>): Promise<void> {
    const settings = {
      ...position,
      fouls,
      setup: { ...position.setup, opening: unfinished?.opening },
      clock: own && clock === ownId ? own : presetClock(catalog(), clock),
    };
    setAsking(true);
    try {
      const reply = await askForGame({ type: "seek", settings, seat: color === "black" ? 0 : 1, opponent });
      if (reply && opponent.kind === "link") route(`/invite/${reply.seek}`);
      // The buttons stay off until the game's screen replaces them.
      if (!reply) setAsking(false);
    } catch (failure) {
      setError(failure);
      setAsking(false);
    }
  }

  const terms = [
    t(unfinished ? "continue.acts" : "game.toMove", { color: t(`color.${next}`) }),
    t(`rule.${position.rule}`),
    fouls !== "refuse" && t(`foulsTerm.${fouls}`),
    t("settings.casual"),
  ];
  return (
    <Dialog title={title} onClose={onClose}>
      <p class="detail">{terms.filter(Boolean).join(" · ")}</p>
      {loaded.value && (
        <label class="checkbox">
          <input
            type="checkbox"
            checked={followsOpening}
            onChange={() => setFollowsOpening(!followsOpening)}
          />
          {t("continue.opening", { opening: t(`opening.${loaded.value.opening.name}`) })}
        </label>
      )}
      <RadioGroup
        label={t("settings.seat")}
        options={COLORS.map((value) => ({ value, label: t(`color.${value}`) }))}
        value={color}
        onChange={setColor}
      />
      <RadioGroup
        label={t("settings.clock")}
        options={[...new Set(["", ...catalog().clocks.map(({ id }) => id), ownId])].map((value) => ({
          value,
          label: value || t("settings.noClock"),
        }))}
        value={clock}
        onChange={setClock}
      />
      {computerLevels.value.length > 0 && (
        <div class="with-button">
          <ComputerSelect />
          <button type="button" class="primary" disabled={isBusy} onClick={() => start(computerIn("level"))}>
            {t("computer.play")}
          </button>
        </div>
      )}
      <div class="buttons">
        <button type="button" disabled={isBusy} onClick={() => start({ kind: "link" })}>
          {t("lobby.invite")}
        </button>
        <button type="button" disabled={isBusy} onClick={() => start({ kind: "self" })}>
          {t("lobby.self")}
        </button>
      </div>
      <ErrorMessage error={error ?? loaded.error} />
    </Dialog>
  );
}
