import { useCallback } from "preact/hooks";
import { isVoid } from "../game/Status";
import { formatDate, t } from "../i18n";
import { RULES } from "../lobby/wishes";
import { rest } from "../net/rest";
import type { GameSummary, Profile } from "../protocol.generated";
import { me } from "../state/session";
import { useLoaded, usePages, useTitle } from "../ui/hooks";
import { Disc, describeGame, ListEnd, nameOf, Placeholder, RatingChange } from "../ui/parts";
import "./records.css";

export function ProfileScreen({ name }: { name: string }) {
  const { value: profile, error } = useLoaded(useCallback(() => rest.profile(name), [name]));
  const pages = usePages(useCallback((cursor: string) => rest.games(name, cursor), [name]));
  useTitle(name);
  if (!profile) return <Placeholder error={error} />;
  return (
    <div class="stack records">
      <section class="card">
        <div class="heading">
          <div>
            <h1 dir="auto">{nameOf(profile)}</h1>
            <span class="detail">
              {profile.guest
                ? t("profile.guest")
                : t("profile.joined", { date: formatDate(profile.created_at) })}
            </span>
          </div>
          {profile.name !== me.value?.name ? (
            <a class="button" href={`/?challenge=${encodeURIComponent(profile.name)}`}>
              {t("lobby.challenge")}
            </a>
          ) : (
            profile.guest && (
              <a class="button primary" href="/register">
                {t("account.register")}
              </a>
            )
          )}
        </div>
        <div class="ratings">
          {RULES.map((rule) => {
            const score = profile.ratings[rule];
            return (
              score && (
                <a key={rule} href={`/leaderboard/${rule}`}>
                  {t(`rule.${rule}`)}
                  <strong>{`${score.rating}${score.provisional ? "?" : ""}`}</strong>
                  <span class="detail">
                    {t("profile.record", { wins: score.wins, draws: score.draws, losses: score.losses })}
                  </span>
                </a>
              )
            );
          })}
        </div>
      </section>
      <ComputerRecords profile={profile} />
      <section class="card">
        <h2>{t("profile.games")}</h2>
        <div class="games">
          {pages.items?.map((game) => (
            <GameRow key={game.id} game={game} name={profile.name} />
          ))}
        </div>
        <ListEnd pages={pages} empty={t("profile.noGames")} />
      </section>
    </div>
  );
}

function ComputerRecords({ profile }: { profile: Profile }) {
  const records = Object.entries(profile.against_computer);
  if (records.length === 0) return null;
  return (
    <section class="card">
      <h2>{t("computer.records")}</h2>
      <div class="ratings">
        {records.map(([level, results]) => (
          <div key={level}>
            {t("computer.level", { level })}
            <span class="detail">{t("profile.record", { ...results })}</span>
          </div>
        ))}
      </div>
    </section>
  );
}

function GameRow({ game, name }: { game: GameSummary; name: string }) {
  const seat = game.players.findIndex((player) => player.name === name);
  const [own, opponent, result] = [game.players[seat], game.players[1 - seat], game.result];
  if (!own || !opponent || !result) return null;
  const winner = result.winner === null ? undefined : game.players[result.winner];
  const solo = own.name === opponent.name;
  return (
    <a href={`/game/${game.id}`}>
      <div>
        <span class="name">
          {solo ? (
            t("lobby.self")
          ) : (
            <>
              <Disc color={opponent.color} /> <bdi>{nameOf(opponent)}</bdi>
            </>
          )}
        </span>
        <span class="detail">{`${describeGame(game)} · ${formatDate(game.started_at, true)}`}</span>
      </div>
      <div>
        <span>
          {!winner ? (
            t(isVoid(result) ? "result.void" : "result.draw")
          ) : solo ? (
            t("result.colorWins", { color: t(`color.${winner.color}`) })
          ) : (
            <strong class={winner === own ? "gain" : "loss"}>
              {t(winner === own ? "result.won" : "result.lost")}
            </strong>
          )}{" "}
          <RatingChange change={own.rating_change} />
        </span>
        <span class="detail">{`${t(`reason.${result.reason}`)} · ${t("profile.moves", { count: game.moves.length })}`}</span>
      </div>
    </a>
  );
}
