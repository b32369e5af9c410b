import { useEffect } from "preact/hooks";
import { OwnClass } from "../clubs/OwnClass";
import { describeSettings } from "../game/describe";
import { t } from "../i18n";
import { NextTournaments } from "../tournaments/NextTournaments";
import { useTitle } from "../ui/hooks";
import { nameOf } from "../ui/users";
import { Activity } from "./Activity";
import { Exhibition } from "./Exhibition";
import { NewGame } from "./NewGame";
import { SeekList } from "./SeekList";
import { computerLevels, lobbyIsOpen, myGames } from "./state";
import "./lobby.css";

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
        <OwnClass />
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
        <NextTournaments />
        <Activity />
        {computerLevels.value.length > 0 && <Exhibition />}
      </div>
    </div>
  );
}
