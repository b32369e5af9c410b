import { useState } from "preact/hooks";
import type { Position } from "../analysis/link";
import { language } from "../i18n";
import { errorText, failedWith, isPassing } from "../net/failure";
import type { Explored, ExplorerGame, ExplorerMove, ExplorerPlayer } from "../protocol.generated";
import { ruleIds } from "../state/catalog";
import { StoneIcon } from "../ui/StoneIcon";
import { nameOf } from "../ui/users";
import { Filters } from "./Filters";
import { filter, queryOf } from "./filter";
import { t, wordFor } from "./texts";
import { useExplored } from "./useExplored";
import "./explorer.css";

interface Props {
  position: Position;
  /** Null is a pass. */
  onPlay(point: string | null): void;
}

// A hundred rare moves would push the games out of sight.
const FIRST_MOVES = 8;

const count = (number: number) => number.toLocaleString(language.value);
const moveName = (point: string) => (point === "pass" ? t("game.pass") : point);

export function Explorer({ position: { rule, size, setup }, onPlay }: Props) {
  const wanted = queryOf(filter.value, ruleIds());
  const isWrong = typeof wanted === "string";
  const { explored, isStale, error, more } = useExplored({ rule, size, setup }, isWrong ? undefined : wanted);
  const problem = isWrong ? t(wanted) : error ? describe(error) : undefined;
  return (
    <section class="explorer" aria-label={t("explorer.title")} aria-busy={isStale && !problem}>
      <Filters rule={rule} />
      <p class={problem ? "loss" : "explorer-total"} role="status">
        {problem ?? (explored ? headline(explored) : t("app.loading"))}
      </p>
      {explored && !(problem && isStale) && (
        <div class="explorer-results">
          {explored.partial && <p class="detail">{t("explorer.partial")}</p>}
          {explored.moves.length > 0 && (
            <Moves moves={explored.moves} onPlay={isStale ? undefined : onPlay} />
          )}
          <div class="explorer-games">
            {explored.games.map((game) => (
              <GameRow key={game.id ?? game.imported} game={game} showsRule={filter.value.rule === "all"} />
            ))}
          </div>
          {explored.next_cursor && (
            <button type="button" class="more" onClick={more}>
              {t("app.more")}
            </button>
          )}
        </div>
      )}
    </section>
  );
}

function describe(error: unknown): string {
  if (failedWith(error, "user_not_found")) return t("explorer.noPlayer");
  return `${errorText(error)} ${isPassing(error) ? t("app.retrying") : ""}`;
}

function headline({ total, opening_name }: Explored): string {
  const games = t(total > 1 ? "explorer.many" : total ? "explorer.one" : "explorer.none", {
    count: count(total),
  });
  return opening_name ? `${wordFor("openingName", opening_name)} · ${games}` : games;
}

function Moves({ moves, onPlay }: { moves: ExplorerMove[]; onPlay?: Props["onPlay"] }) {
  const [showsAll, setShowsAll] = useState(false);
  return (
    <>
      <div class="explorer-moves">
        <div class="detail" aria-hidden="true">
          <span>{t("explorer.move")}</span>
          <span>{t("explorer.games")}</span>
          <span>{t("explorer.results")}</span>
        </div>
        {moves.slice(0, showsAll ? undefined : FIRST_MOVES).map((move, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: the focus stays in the list as moves are played
          <MoveRow key={index} move={move} onPlay={onPlay} />
        ))}
      </div>
      {moves.length > FIRST_MOVES && (
        <button type="button" class="plain link" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? t("explorer.fewerMoves") : t("explorer.allMoves", { count: moves.length })}
        </button>
      )}
    </>
  );
}

function MoveRow({ move, onPlay }: { move: ExplorerMove; onPlay?: Props["onPlay"] }) {
  const { point, games, black, draws, white, mirrors } = move;
  const said = [
    t("explorer.row", { black, draws, white }),
    mirrors.length > 0 && t("explorer.mirrors", { points: mirrors.join(" ") }),
  ];
  const details = said.filter(Boolean).join(" ");
  return (
    <button
      type="button"
      class="plain"
      title={details}
      onClick={() => onPlay?.(point === "pass" ? null : point)}
    >
      <strong>{moveName(point)}</strong> <span>{count(games)}</span>
      <span class="unseen">{` ${t("explorer.games")}. ${details}`}</span>
      <span class="explorer-bar" aria-hidden="true">
        {(["black", "draws", "white"] as const).map((result) => (
          <span key={result} data-result={result} style={{ flexGrow: move[result] }}>
            {move[result] >= games / 5 && `${Math.round((100 * move[result]) / games)}%`}
          </span>
        ))}
      </span>
    </button>
  );
}

function GameRow({ game, showsRule }: { game: ExplorerGame; showsRule: boolean }) {
  const source = game.id ? `game=${game.id}` : `imported=${game.imported}`;
  const details = [
    t(`explorer.winner.${game.winner}`),
    game.next ? t("explorer.next", { move: moveName(game.next) }) : t("explorer.ended"),
    showsRule && t(`rule.${game.rule}`),
    game.date,
    game.event || game.collection,
  ];
  return (
    // A new tab, so that the board keeps the position that is being studied.
    <a href={`/analysis?${source}&move=${game.ply}`} target="_blank" rel="noopener">
      {(["black", "white"] as const).map((color) => (
        <span key={color}>
          <StoneIcon color={color} /> <bdi class="name">{playerName(game[color])}</bdi>{" "}
          <span class="detail">{game[color].rating}</span>
        </span>
      ))}
      <span class="detail">{details.filter(Boolean).join(" · ")}</span>
    </a>
  );
}

/** A name in an imported game is no user's, so it is neither translated nor renamed. */
function playerName({ id, name }: ExplorerPlayer): string {
  if (id === null) return name || t("explorer.unknown");
  const user = { id, name };
  return nameOf(user);
}
