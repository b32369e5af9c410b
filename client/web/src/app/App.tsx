import { LocationProvider, Route, Router } from "preact-iso/router";
import { DropAndPaste } from "../analysis/DropAndPaste";
import { GameScreen } from "../game/GameScreen";
import { HomeScreen } from "../home/HomeScreen";
import { Failure } from "../net/failure";
import { hasCatalog } from "../state/catalog";
import { isShutOut, signedOut, turnedAway } from "../state/session";
import { Placeholder } from "../ui/loading";
import { FollowNewGames } from "./FollowNewGames";
import { Header } from "./Header";
import { Notices } from "./Notices";
import { onDemand } from "./onDemand";
import { shareHeightAs } from "./shareHeight";
import { Bars } from "./slots";

// A first visit downloads only the home page and the game.
const AccountScreen = onDemand(async () => (await import("../account/AccountScreen")).AccountScreen);
const SignedOutScreen = onDemand(async () => (await import("../account/AccountScreen")).SignedOutScreen);
const TurnedAwayScreen = onDemand(async () => (await import("../account/AccountScreen")).TurnedAwayScreen);
const SettingsScreen = onDemand(async () => (await import("../account/SettingsScreen")).SettingsScreen);
const AnalysisScreen = onDemand(async () => (await import("../analysis/AnalysisScreen")).AnalysisScreen);
const StudiesScreen = onDemand(async () => (await import("../studies/StudiesScreen")).StudiesScreen);
const StudyScreen = onDemand(async () => (await import("../studies/StudyScreen")).StudyScreen);
const EvidenceScreen = onDemand(async () => (await import("../evidence/EvidenceScreen")).EvidenceScreen);
const ClubsScreen = onDemand(async () => (await import("../clubs/ClubsScreen")).ClubsScreen);
const ClubFormScreen = onDemand(async () => (await import("../clubs/ClubFormScreen")).ClubFormScreen);
const ClubScreen = onDemand(async () => (await import("../clubs/page/ClubScreen")).ClubScreen);
const ClassScreen = onDemand(async () => (await import("../clubs/class/ClassScreen")).ClassScreen);
const HomeworkScreen = onDemand(
  async () => (await import("../clubs/homework/HomeworkScreen")).HomeworkScreen,
);
const SetsScreen = onDemand(async () => (await import("../puzzles/sets/SetsScreen")).SetsScreen);
const SetScreen = onDemand(async () => (await import("../puzzles/sets/SetScreen")).SetScreen);
const InboxScreen = onDemand(async () => (await import("../inbox/InboxScreen")).InboxScreen);
const LeaderboardScreen = onDemand(
  async () => (await import("../leaderboard/LeaderboardScreen")).LeaderboardScreen,
);
const FollowingScreen = onDemand(async () => (await import("../following/FollowingScreen")).FollowingScreen);
const LearnScreen = onDemand(async () => (await import("../learn/LearnScreen")).LearnScreen);
const ExerciseScreen = onDemand(async () => (await import("../learn/ExerciseScreen")).ExerciseScreen);
const PuzzleScreen = onDemand(async () => (await import("../puzzles/PuzzleScreen")).PuzzleScreen);
const MistakesScreen = onDemand(async () => (await import("../puzzles/MistakesScreen")).MistakesScreen);
const StrengthsScreen = onDemand(async () => (await import("../puzzles/StrengthsScreen")).StrengthsScreen);
const InviteScreen = onDemand(async () => (await import("../lobby/InviteScreen")).InviteScreen);
const ModerationScreen = onDemand(
  async () => (await import("../moderation/ModerationScreen")).ModerationScreen,
);
const ProfileScreen = onDemand(async () => (await import("../profile/ProfileScreen")).ProfileScreen);
const ListScreen = onDemand(async () => (await import("../tournaments/ListScreen")).ListScreen);
const PlanScreen = onDemand(async () => (await import("../tournaments/plan/PlanScreen")).PlanScreen);
const ProjectorScreen = onDemand(
  async () => (await import("../tournaments/projector/ProjectorScreen")).ProjectorScreen,
);
const TournamentScreen = onDemand(
  async () => (await import("../tournaments/page/TournamentScreen")).TournamentScreen,
);

const NotFound = () => <Placeholder error={new Failure("not_found")} />;

// Move focus to the new screen. Otherwise it is lost with the old one, and Tab starts again from the header.
const focusContent = () => document.querySelector("main")?.focus({ preventScroll: true });

/** A board that fills the window must leave room for the bars. */
const shareHeight = shareHeightAs("--bars");

// The server must know these paths too: see server/wuzi/api/web.py.
export function App() {
  return (
    <LocationProvider>
      <Header />
      <div class="bars" ref={shareHeight}>
        {hasCatalog() && !isShutOut.value && <Bars />}
      </div>
      <main tabIndex={-1}>
        {!hasCatalog() ? (
          <Placeholder />
        ) : signedOut.value && !location.pathname.endsWith("/projector") ? (
          <SignedOutScreen user={signedOut.value} />
        ) : turnedAway.value ? (
          <TurnedAwayScreen refusal={turnedAway.value} />
        ) : (
          <Router onRouteChange={focusContent}>
            <Route path="/" component={HomeScreen} />
            <Route path="/game/:id" component={GameScreen} />
            <Route path="/invite/:id" component={InviteScreen} />
            <Route path="/user/:name" component={ProfileScreen} />
            <Route path="/following" component={FollowingScreen} />
            <Route path="/leaderboard/:rule?" component={LeaderboardScreen} />
            <Route path="/learn/:topic?" component={LearnScreen} />
            <Route path="/learn/:topic/:name" component={ExerciseScreen} />
            <Route path="/puzzles/sets" component={SetsScreen} />
            <Route path="/puzzles/sets/:id/:puzzle?" component={SetScreen} />
            <Route path="/puzzles/mistakes" component={MistakesScreen} />
            <Route path="/puzzles/strengths" component={StrengthsScreen} />
            <Route path="/puzzles/:id?" component={PuzzleScreen} />
            <Route path="/analysis" component={AnalysisScreen} />
            <Route path="/studies" component={StudiesScreen} />
            <Route path="/studies/:id" component={StudyScreen} />
            <Route path="/evidence/:name" component={EvidenceScreen} />
            <Route path="/tournaments" component={ListScreen} />
            <Route path="/tournaments/new" component={PlanScreen} />
            <Route path="/tournaments/:id/edit" component={PlanScreen} />
            <Route path="/tournaments/:id/projector" component={ProjectorScreen} />
            <Route path="/tournaments/:id" component={TournamentScreen} />
            <Route path="/moderation/:part?/:name?" component={ModerationScreen} />
            <Route path="/clubs" component={ClubsScreen} />
            <Route path="/clubs/new" component={ClubFormScreen} />
            <Route path="/clubs/:id/edit" component={ClubFormScreen} />
            <Route path="/clubs/:id/class" component={ClassScreen} />
            <Route path="/clubs/:id" component={ClubScreen} />
            <Route path="/homework/:id/:puzzle?" component={HomeworkScreen} />
            <Route path="/inbox" component={InboxScreen} />
            <Route path="/settings" component={SettingsScreen} />
            <Route path="/signin" component={AccountScreen} action="signIn" />
            <Route path="/register" component={AccountScreen} action="register" />
            <Route default component={NotFound} />
          </Router>
        )}
      </main>
      <Notices />
      <FollowNewGames />
      <DropAndPaste />
    </LocationProvider>
  );
}
