import { t } from "../i18n";
import type { Record as GameRecord } from "../protocol.generated";
import { catalog } from "../state/catalog";
import type { AnalysisGame } from "./analysisGame";
import { IMPLIED } from "./link";
import { RuleSelect, SizeSelect } from "./selects";
import { openFile, pickGame, workspace } from "./workspace";

export function titleOf({ black, white }: GameRecord): string {
  return black || white ? `${black || t("color.black")} – ${white || t("color.white")}` : "";
}

function resultOf({ winner }: GameRecord): string {
  if (!winner) return "";
  return winner === "draw" ? t("result.draw") : t("result.colorWins", { color: t(`color.${winner}`) });
}

/** The players, result and rule, and notes on what the server had to assume to read the file. */
export function GameInfo({ game }: { game: AnalysisGame }) {
  const info = game.info.value;
  const { file } = workspace.value;
  const details = [resultOf(info), info.reason && t(`reason.${info.reason}`), info.event, info.date];
  const notes = [...new Set(info.notes?.map((note) => note.code))];
  return (
    <div class="info">
      <div class="heading">
        <h1 dir="auto">{titleOf(info) || t("analysis.title")}</h1>
        <RuleSelect
          rule={info.rule ?? IMPLIED.rule}
          onChange={(rule) => {
            game.info.value = { ...info, rule, foreign_rule: "", fouls: catalog().defaults.fouls };
          }}
        />
      </div>
      <p class="detail">{details.filter(Boolean).join(" · ")}</p>
      {file && file.games.length > 1 && (
        <select
          aria-label={t("analysis.gameInFile")}
          value={file.index}
          onChange={(event) => pickGame(Number(event.currentTarget.value))}
        >
          {file.games.map((record, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a game's number is its identity
            <option key={index} value={index}>
              {[`${index + 1}/${file.games.length}`, titleOf(record), resultOf(record)]
                .filter(Boolean)
                .join(" · ")}
            </option>
          ))}
        </select>
      )}
      {notes.length > 0 && (
        <div class="offer notes" role="status">
          {notes.map((code) => (
            <details key={code}>
              <summary>{t(`note.${code}`, { size: info.size ?? IMPLIED.size })}</summary>
              <p lang="en">
                {info.notes?.flatMap((note) => (note.code === code ? note.message : [])).join(" ")}
              </p>
            </details>
          ))}
          {file && notes.includes("size_assumed") && (
            <SizeSelect
              size={info.size ?? IMPLIED.size}
              onChange={(size) => openFile(file.content, { ...file.options, size }, file.index)}
            />
          )}
        </div>
      )}
    </div>
  );
}
