import { LocationProvider, Route, Router } from "preact-iso/router";
import { AccountScreen } from "../account/AccountScreen";
import { SettingsScreen } from "../account/SettingsScreen";
import { AnalysisScreen } from "../analysis/AnalysisScreen";
import { DropAndPaste } from "../analysis/DropAndPaste";
import { GameScreen } from "../game/GameScreen";
import { LeaderboardScreen } from "../leaderboard/LeaderboardScreen";
import { LearnScreen } from "../learn/LearnScreen";
import { InviteScreen } from "../lobby/InviteScreen";
import { LobbyScreen } from "../lobby/LobbyScreen";
import { Failure } from "../net/failure";
import { ProfileScreen } from "../profile/ProfileScreen";
import { hasCatalog } from "../state/catalog";
import { Placeholder } from "../ui/loading";
import { FollowNewGames } from "./FollowNewGames";
import { Header } from "./Header";
import { Notices } from "./Notices";
import { Bars } from "./slots";

const NotFound = () => <Placeholder error={new Failure("not_found")} />;

// Move focus to the new screen. Otherwise it is lost with the old one, and Tab starts again from the header.
const focusContent = () => document.querySelector("main")?.focus({ preventScroll: true });

// The server must know these paths too: see server/wuzi/api/web.py.
export function App() {
  return (
    <LocationProvider>
      <Header />
      <div class="bars">{hasCatalog() && <Bars />}</div>
      <main tabIndex={-1}>
        {hasCatalog() ? (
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
        ) : (
          <Placeholder />
        )}
      </main>
      <Notices />
      <FollowNewGames />
      <DropAndPaste />
    </LocationProvider>
  );
}
