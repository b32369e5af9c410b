import { useEffect } from "preact/hooks";
import { t } from "../i18n";
import { Activity } from "../lobby/Activity";
import { Exhibition } from "../lobby/Exhibition";
import { NewGame } from "../lobby/NewGame";
import { SeekList } from "../lobby/SeekList";
import { computerLevels, lobbyIsOpen, myGames } from "../state/lobby";
import { useTitle } from "../ui/hooks";
import { describeSettings, nameOf } from "../ui/parts";
import "../lobby/lobby.css";

export function LobbyScreen() {
  useTitle();
  useEffect(() => {
    lobbyIsOpen.value = true;
    return () => {
      lobbyIsOpen.value = false;
    };
  }, []);
  return (
    <div class="lobby">
      <NewGame />
      <div class="stack">
        {myGames.value.length > 0 && (
          <section class="card">
            <h2>{t("lobby.yourGames")}</h2>
            <ul class="rows">
              {myGames.value.map((game) => (
                <li key={game.id} class="mine">
                  <div>
                    <span class="name">{game.players.map(nameOf).join(" – ")}</span>
                    <span class="detail">{describeSettings(game.settings)}</span>
                  </div>
                  <a class="button primary" href={`/game/${game.id}`}>
                    {t("lobby.continue")}
                  </a>
                </li>
              ))}
            </ul>
          </section>
        )}
        <SeekList />
        <Activity />
        {computerLevels.value.length > 0 && <Exhibition />}
      </div>
    </div>
  );
}
