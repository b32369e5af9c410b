import { useCallback, useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { failedWith } from "../../net/failure";
import type { HomeworkView } from "../../protocol.generated";
import { NeedsPuzzles } from "../../puzzles/Frame";
import { ListSolver } from "../../puzzles/sets/ListSolver";
import { PuzzleGrid } from "../../puzzles/sets/PuzzleGrid";
import { me } from "../../state/session";
import { useFresh } from "../../ui/fresh";
import { useTitle } from "../../ui/hooks";
import { Placeholder } from "../../ui/loading";
import { PartTabs } from "../../ui/PartTabs";
import { clubChanges, clubPath, ownClubs, roleIn } from "../own";
import { api, homeworkPath } from "./api";
import { Due } from "./HomeworkRows";
import { LeaderButtons } from "./LeaderButtons";
import { ResultsTable } from "./ResultsTable";
import { t } from "./texts";
import { useNoticesRead } from "./useNoticesRead";
import "../../ui/venue.css";

const PARTS = ["results", "puzzles"] as const;

export function HomeworkScreen({ id, puzzle }: { id: string; puzzle?: string }) {
  if (me.value?.guest) return <SignInFirst />;
  // Going from a puzzle back to the list must show what was done with it, so each loads for itself.
  return <NeedsPuzzles>{() => <Loaded key={`${id} ${!puzzle}`} id={id} puzzle={puzzle} />}</NeedsPuzzles>;
}

function SignInFirst() {
  useTitle(t("homework.title"));
  return (
    <section class="card narrow">
      <h1>{t("homework.title")}</h1>
      <p>{t("homework.signIn")}</p>
      <a class="button primary" href={`/signin?${new URLSearchParams({ next: useLocation().url })}`}>
        {t("homework.signInButton")}
      </a>
    </section>
  );
}

function Loaded({ id, puzzle }: { id: string; puzzle?: string }) {
  const [steps, setSteps] = useState(0);
  const { value: homework, error } = useFresh(
    useCallback(() => api.view(id), [id]),
    `${clubChanges.value} ${steps}`,
  );
  useNoticesRead(homework?.id);
  // Until the clubs are known, a leader would be shown a member's page.
  if (!homework || !ownClubs.value || failedWith(error, "homework_not_found", "not_member"))
    return <Placeholder error={error} />;
  if (!puzzle) return <HomeworkPage homework={homework} />;
  const onProgress = () => setSteps((steps) => steps + 1);
  return <ListSolver list={homework} path={homeworkPath(id)} puzzle={puzzle} onProgress={onProgress} />;
}

function HomeworkPage({ homework }: { homework: HomeworkView }) {
  const { id, title, description, club, club_name, puzzles } = homework;
  const isLeader = roleIn(club) === "leader";
  const part = useLocation().query.show === "puzzles" || !isLeader ? "puzzles" : "results";
  useTitle(title);
  return (
    <div class={part === "results" ? "venue set results" : "venue set"}>
      <div class="stack">
        <section class="card desk">
          <div>
            <h1 dir="auto">{title}</h1>
            <p class="detail">
              {t("homework.title")} ·{" "}
              <a href={clubPath(club)} dir="auto">
                {club_name}
              </a>{" "}
              · <Due homework={homework} isLeader={isLeader} />
            </p>
          </div>
          {description && (
            <p class="set-text" dir="auto">
              {description}
            </p>
          )}
          {isLeader ? <LeaderButtons homework={homework} /> : <p class="detail">{t("homework.seen")}</p>}
        </section>
        <section class="card">
          {isLeader && (
            <PartTabs
              label={t("homework.parts")}
              parts={PARTS}
              current={part}
              nameOf={(it) => t(`homework.${it}`)}
            />
          )}
          {part === "results" ? (
            <ResultsTable homework={homework} />
          ) : (
            <PuzzleGrid puzzles={puzzles} path={homeworkPath(id)} />
          )}
        </section>
      </div>
    </div>
  );
}
