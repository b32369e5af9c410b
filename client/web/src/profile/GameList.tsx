import { useCallback } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { Diagram } from "../board/Drawing";
import { stonesOf } from "../board/stones";
import { describeGame } from "../game/describe";
import { isAborted } from "../game/Status";
import { formatDate } from "../i18n";
import { gamesFile, rest } from "../net/rest";
import type { GameSummary, UserView } from "../protocol.generated";
import { ruleIds } from "../state/catalog";
import { me } from "../state/session";
import { usePages } from "../ui/hooks";
import { ListEnd } from "../ui/loading";
import { StoneIcon } from "../ui/StoneIcon";
import { BotBadge, nameOf, RatingChange } from "../ui/users";
import { t, wordFor } from "./texts";

const OPENING_NAMES = ["D", "I"].flatMap((family) => Array.from({ length: 13 }, (_, n) => family + (n + 1)));

/** A user's finished games. The filters live in the URL, so that a filtered list can be shared. */
export function GameList({ user: { id, name } }: { user: UserView }) {
  const { url, path, route } = useLocation();
  const search = url.split("?")[1] ?? "";
  const pages = usePages(useCallback((cursor: string) => rest.games(name, search, cursor), [name, search]));
  const wanted = new URLSearchParams(search);

  function filter(key: string, value: string): void {
    if (value) wanted.set(key, value);
    else wanted.delete(key);
    route(String(wanted) ? `${path}?${wanted}` : path, true);
  }

  const opponent = wanted.get("opponent");
  const filters = {
    rule: ruleIds().map((rule) => [rule, t(`rule.${rule}`)]),
    rated: [
      ["true", t("settings.rated")],
      ["false", t("settings.casual")],
    ],
    outcome: [
      ["won", t("result.won")],
      ["drawn", t("result.draw")],
      ["lost", t("result.lost")],
    ],
    opening_name: OPENING_NAMES.map((name) => [name, wordFor("openingName", name)]),
  };
  return (
    <section class="card">
      <div class="heading">
        <h2>{t("profile.games")}</h2>
        {!!pages.items?.length && (
          <a href={gamesFile(name)} download>
            {t("profile.download")}
          </a>
        )}
      </div>
      <div class="filters">
        {(["rule", "rated", "outcome", "opening_name"] as const).map((key) => (
          <label key={key}>
            {t(`filter.${key}`)}
            <select
              value={wanted.get(key) ?? ""}
              onChange={(event) => filter(key, event.currentTarget.value)}
            >
              <option value="">{t("filter.all")}</option>
              {filters[key].map(([value, label]) => (
                <option key={value} value={value}>
                  {label}
                </option>
              ))}
            </select>
          </label>
        ))}
      </div>
      {opponent && (
        <p>
          {t("filter.against", { name: nameOf({ name: opponent }) })}{" "}
          <button type="button" onClick={() => filter("opponent", "")}>
            {t("filter.clear")}
          </button>
        </p>
      )}
      <div class="games">
        {pages.items?.map((game) => (
          <GameRow key={game.id} game={game} userId={id} />
        ))}
      </div>
      <ListEnd pages={pages} empty={t(search ? "filter.none" : "profile.noGames")} />
      {!!pages.items?.length && <p class="detail">{t("profile.notCounted")}</p>}
    </section>
  );
}

function GameRow({ game, userId }: { game: GameSummary; userId: number }) {
  const seat = game.players.findIndex((player) => player.id === userId);
  const [own, opponent, result] = [game.players[seat], game.players[1 - seat], game.result];
  if (!own || !opponent || !result) return null;
  const winner = result.winner === null || game.voided ? undefined : game.players[result.winner];
  const solo = own.id === opponent.id;
  return (
    <a href={`/game/${game.id}`}>
      <Diagram size={game.settings.size} stones={stonesOf(game.moves, game.settings.setup)} />
      <div>
        <span class="name">
          {solo ? (
            t("lobby.self")
          ) : (
            <>
              <StoneIcon color={opponent.color} /> <BotBadge user={opponent} />
              {t("profile.versus", { name: nameOf(opponent) })}
            </>
          )}
        </span>
        <span class="detail">{`${describeGame(game)} · ${formatDate(game.started_at, true)}`}</span>
      </div>
      <div>
        <span>
          {!winner ? (
            t(game.voided ? "result.voided" : isAborted(result) ? "result.void" : "result.draw")
          ) : solo ? (
            t("result.colorWins", { color: t(`color.${winner.color}`) })
          ) : (
            <strong class={winner === own ? "gain" : "loss"}>
              {own.id === me.value?.id
                ? t(winner === own ? "profile.youWon" : "profile.youLost")
                : t(winner === own ? "profile.won" : "profile.lost", { name: nameOf(own) })}
            </strong>
          )}{" "}
          <RatingChange change={own.rating_change} />
        </span>
        <span class="detail">{`${t(`reason.${result.reason}`)} · ${t("profile.moves", { count: game.moves.length })}`}</span>
      </div>
    </a>
  );
}
