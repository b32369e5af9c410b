import { useSignalEffect } from "@preact/signals";
import { LocationProvider, Route, Router, useLocation } from "preact-iso/router";
import { AcceptRecords } from "./analysis/AcceptRecords";
import { t } from "./i18n";
import { Failure } from "./net/failure";
import { AccountScreen } from "./screens/AccountScreen";
import { AnalysisScreen } from "./screens/AnalysisScreen";
import { GameScreen } from "./screens/GameScreen";
import { InviteScreen } from "./screens/InviteScreen";
import { LeaderboardScreen } from "./screens/LeaderboardScreen";
import { LearnScreen } from "./screens/LearnScreen";
import { LobbyScreen } from "./screens/LobbyScreen";
import { ProfileScreen } from "./screens/ProfileScreen";
import { SettingsScreen } from "./screens/SettingsScreen";
import { myGames, newGame } from "./state/lobby";
import { notify } from "./state/notices";
import { Header } from "./ui/Header";
import { Notices } from "./ui/Notices";
import { Placeholder } from "./ui/parts";
import { playSound } from "./ui/sounds";

const NotFound = () => <Placeholder error={new Failure("not_found")} />;

/** Go to a game when it starts, unless that would pull the player out of one on the clock. */
function FollowNewGames() {
  const { path, route } = useLocation();
  useSignalEffect(() => {
    const id = newGame.value;
    if (!id) return;
    newGame.value = undefined;
    playSound("notice");
    const busy = myGames
      .peek()
      .some((game) => game.id !== id && game.settings.clock && path === `/game/${game.id}`);
    if (busy) notify(t("lobby.started"), `/game/${id}`);
    else route(`/game/${id}`, path === `/invite/${id}`);
  });
  return null;
}

// Otherwise focus is lost with the old screen, and the keyboard starts again from the header.
const focusContent = () => document.querySelector("main")?.focus({ preventScroll: true });

// The server must know these paths too: see server/wuzi/api/web.py.
export function App() {
  return (
    <LocationProvider>
      <Header />
      <main tabIndex={-1}>
        <Router onRouteChange={focusContent}>
          <Route path="/" component={LobbyScreen} />
          <Route path="/game/:id" component={GameScreen} />
          <Route path="/invite/:id" component={InviteScreen} />
          <Route path="/user/:name" component={ProfileScreen} />
          <Route path="/leaderboard/:rule?" component={LeaderboardScreen} />
          <Route path="/learn/:topic?" component={LearnScreen} />
          <Route path="/analysis" component={AnalysisScreen} />
          <Route path="/settings" component={SettingsScreen} />
          <Route path="/signin" component={AccountScreen} action="signIn" />
          <Route path="/register" component={AccountScreen} action="register" />
          <Route default component={NotFound} />
        </Router>
      </main>
      <Notices />
      <FollowNewGames />
      <AcceptRecords />
    </LocationProvider>
  );
}
