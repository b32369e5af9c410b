import { useEffect } from "preact/hooks";
import { DueHomework } from "../clubs/homework/DueHomework";
import { OwnClass } from "../clubs/OwnClass";
import { SeekList } from "../lobby/SeekList";
import { hasLobby, lobbyIsOpen } from "../lobby/state";
import { catalog } from "../state/catalog";
import { NextTournaments } from "../tournaments/NextTournaments";
import { useTitle } from "../ui/hooks";
import { Online, useActivity } from "./Activity";
import { DailyPuzzle } from "./DailyPuzzle";
import { EarlierSeeks } from "./EarlierSeeks";
import { LiveGames } from "./LiveGames";
import { MyGames } from "./MyGames";
import { NewGame } from "./NewGame";
import { hasComputer } from "./offers";
import "../lobby/lobby.css";
import "./home.css";

/** Each column starts with a part of fixed size, so that the tiles and the boards stay put as the rest loads. */
export function HomeScreen() {
  useTitle();
  useEffect(() => {
    lobbyIsOpen.value = true;
    return () => {
      lobbyIsOpen.value = false;
    };
  }, []);
  const activity = useActivity();
  const hasPuzzles = hasComputer() && !!catalog().puzzles;
  return (
    <div class={hasLobby.value ? "home" : "home unsettled"}>
      <div class="stack playing">
        <NewGame />
        <MyGames />
        <DueHomework />
        <OwnClass />
        <EarlierSeeks />
        <SeekList />
      </div>
      {hasPuzzles && (
        <div class="stack solving">
          <DailyPuzzle />
          <NextTournaments />
        </div>
      )}
      <div class="stack watching">
        <LiveGames activity={activity} />
        {!hasPuzzles && <NextTournaments />}
        <Online activity={activity} />
      </div>
    </div>
  );
}
