import { useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { t } from "../i18n";
import { ComputerSelect, computerIn } from "../lobby/ComputerSelect";
import { presetClock } from "../lobby/form";
import { computerLevels } from "../lobby/state";
import type { SeekRequest } from "../protocol.generated";
import { catalog } from "../state/catalog";
import { socket } from "../state/session";
import { Dialog } from "../ui/Dialog";
import { ErrorMessage } from "../ui/ErrorMessage";
import { RadioGroup } from "../ui/RadioGroup";
import type { Position } from "./link";
import { toMove } from "./tree";

export function ContinueDialog({ position, onClose }: { position: Position; onClose(): void }) {
  const { route } = useLocation();
  const next = toMove(position.setup);
  const [color, setColor] = useState(next);
  const [clock, setClock] = useState("");
  const [error, setError] = useState<unknown>();

  function start(opponent: NonNullable<SeekRequest["opponent"]>): void {
    const settings = { ...position, clock: presetClock(catalog(), clock) };
    socket
      .request({ type: "seek", settings, seat: color === "black" ? 0 : 1, opponent })
      .then(({ seek }) => opponent.kind === "link" && route(`/invite/${seek}`), setError);
  }

  return (
    <Dialog title={t("continue.title")} onClose={onClose}>
      <p class="detail">{`${t("game.toMove", { color: t(`color.${next}`) })} · ${t(`rule.${position.rule}`)} · ${t("settings.casual")}`}</p>
      <RadioGroup
        label={t("settings.seat")}
        options={(["black", "white"] as const).map((value) => ({ value, label: t(`color.${value}`) }))}
        value={color}
        onChange={setColor}
      />
      <RadioGroup
        label={t("settings.clock")}
        options={["", ...catalog().clocks.map(({ id }) => id)].map((value) => ({
          value,
          label: value || t("settings.noClock"),
        }))}
        value={clock}
        onChange={setClock}
      />
      {computerLevels.value.length > 0 && (
        <div class="with-button">
          <ComputerSelect />
          <button type="button" class="primary" onClick={() => start(computerIn("level"))}>
            {t("computer.play")}
          </button>
        </div>
      )}
      <div class="buttons">
        <button type="button" onClick={() => start({ kind: "link" })}>
          {t("lobby.invite")}
        </button>
        <button type="button" onClick={() => start({ kind: "self" })}>
          {t("lobby.self")}
        </button>
      </div>
      <ErrorMessage error={error} />
    </Dialog>
  );
}
