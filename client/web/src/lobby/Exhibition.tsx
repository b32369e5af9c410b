import { useLocation } from "preact-iso/router";
import { t } from "../i18n";
import { showError } from "../state/notices";
import { socket } from "../state/session";
import { ComputerSelect, computerIn } from "./ComputerSelect";
import { seekRequest } from "./savedForm";

/** Computer against computer, by the settings of the new-game form. */
export function Exhibition() {
  const { route } = useLocation();
  function start(): void {
    socket
      .request({ ...seekRequest(computerIn("whiteComputer")), player: computerIn("blackComputer"), seat: 0 })
      .then(({ seek }) => route(`/game/${seek}`), showError);
  }
  return (
    <section class="card">
      <h2>{t("exhibition.title")}</h2>
      <div class="with-button">
        <ComputerSelect slot="blackComputer" label={t("exhibition.first")} />
        <ComputerSelect slot="whiteComputer" label={t("exhibition.second")} />
        <button type="button" disabled={!socket.connected.value} onClick={start}>
          {t("exhibition.start")}
        </button>
      </div>
    </section>
  );
}
