import { useLocation } from "preact-iso/router";
import { t } from "../i18n";
import { ComputerSelect, computerIn } from "../lobby/ComputerSelect";
import { seekRequest } from "../lobby/savedForm";
import { showError } from "../state/notices";
import { socket } from "../state/session";

/** Starts a game between two computers, by the saved settings, and goes to watch it. */
export function ExhibitionButton({ label }: { label: string }) {
  const { route } = useLocation();
  function start(): void {
    socket
      .request({ ...seekRequest(computerIn("whiteComputer")), player: computerIn("blackComputer"), seat: 0 })
      .then(({ seek }) => route(`/game/${seek}`), showError);
  }
  return (
    <button type="button" disabled={!socket.connected.value} onClick={start}>
      {label}
    </button>
  );
}

export function Exhibition() {
  return (
    <fieldset class="with-button">
      <legend>{t("exhibition.title")}</legend>
      <ComputerSelect slot="blackComputer" label={t("exhibition.first")} />
      <ComputerSelect slot="whiteComputer" label={t("exhibition.second")} />
      <ExhibitionButton label={t("exhibition.start")} />
    </fieldset>
  );
}
