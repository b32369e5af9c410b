import { useCallback, useState } from "preact/hooks";
import { Diagram } from "../board/Drawing";
import { stonesOf } from "../board/stones";
import { formatDate } from "../i18n";
import type { Mistake } from "../protocol.generated";
import { me } from "../state/session";
import { useFreshPages, useTicks } from "../ui/fresh";
import { useTitle } from "../ui/hooks";
import { ListEnd } from "../ui/loading";
import { nameOf, userPath } from "../ui/users";
import { api } from "./api";
import { NeedsPuzzles, PuzzleTabs } from "./Frame";
import { t } from "./texts";
import { taskOf } from "./words";

const SEARCH_CHECKED_EVERY = 5000;

export function MistakesScreen() {
  return <NeedsPuzzles>{() => <Mistakes />}</NeedsPuzzles>;
}

function Mistakes() {
  useTitle(t("puzzles.mistakes"));
  const [{ unsolved, waiting }, setCounts] = useState({ unsolved: 0, waiting: 0 });
  const load = useCallback(async (cursor: string) => {
    const page = await api.mistakes(cursor);
    setCounts(page);
    return page;
  }, []);
  const pages = useFreshPages(load, useTicks(SEARCH_CHECKED_EVERY, waiting > 0));
  return (
    <section class="card page puzzle-page">
      <PuzzleTabs current="mistakes" />
      <div class="heading">
        <h1>{t("puzzles.mistakes")}</h1>
        {unsolved > 0 && (
          <a class="button primary" href="/puzzles?from=mistakes">
            {t("mistakes.solve", { count: unsolved })}
          </a>
        )}
      </div>
      <p>{t("mistakes.intro")}</p>
      {waiting > 0 && <p class="detail waiting">{t("mistakes.waiting", { count: waiting })}</p>}
      {!!pages.items?.length && (
        <ul class="mistakes">
          {pages.items.map((mistake) => (
            <Tile key={`${mistake.game} ${mistake.move}`} mistake={mistake} />
          ))}
        </ul>
      )}
      <ListEnd pages={pages} empty={waiting > 0 ? "" : t("mistakes.none")} />
      {pages.items?.length === 0 && waiting === 0 && (
        <div class="buttons">
          <a class="button primary" href={userPath(me.value?.name ?? "")}>
            {t("mistakes.toGames")}
          </a>
          <a class="button" href="/">
            {t("mistakes.toPlay")}
          </a>
        </div>
      )}
    </section>
  );
}

function Tile({ mistake: { puzzle, opponent, move, at } }: { mistake: Mistake }) {
  const { size, setup } = puzzle.position;
  return (
    <li>
      <a href={`/puzzles/${puzzle.id}?from=mistakes`}>
        <Diagram size={size} stones={stonesOf(setup.moves, setup)} />
        <strong>{taskOf(puzzle)}</strong>
        <span class="detail">{t("mistakes.where", { move, name: nameOf({ name: opponent }) })}</span>
        <span class="detail">
          {formatDate(at)} {puzzle.progress.solved && <span class="badge">{t("strengths.solved")}</span>}
        </span>
      </a>
    </li>
  );
}
