import { t } from "../i18n";
import { RULES, SIZES } from "../lobby/wishes";
import type { Record as GameRecord, Rule } from "../protocol.generated";
import { desk, openFile, pickGame } from "./desk";
import type { Study } from "./study";

export function titleOf({ black, white }: GameRecord): string {
  return black || white ? `${black || t("color.black")} – ${white || t("color.white")}` : "";
}

function resultOf({ winner }: GameRecord): string {
  if (!winner) return "";
  return winner === "draw" ? t("result.draw") : t("result.colorWins", { color: t(`color.${winner}`) });
}

/** Whose game this is, and what had to be assumed to open it. */
export function About({ study }: { study: Study }) {
  const about = study.about.value;
  const { file } = desk.value;
  const details = [resultOf(about), about.reason && t(`reason.${about.reason}`), about.event, about.date];
  const notes = [...new Set(about.notes?.map((note) => note.code))];
  return (
    <div class="about">
      <div class="heading">
        <h1 dir="auto">{titleOf(about) || t("analysis.title")}</h1>
        <RuleSelect
          rule={about.rule ?? "freestyle"}
          onChange={(rule) => {
            study.about.value = { ...about, rule, foreign_rule: "", fouls: "refuse" };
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
          {file.games.map((game, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a game's number is its identity
            <option key={index} value={index}>
              {[`${index + 1}/${file.games.length}`, titleOf(game), resultOf(game)]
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
              <summary>{t(`note.${code}`, { size: about.size ?? 15 })}</summary>
              <p lang="en">
                {about.notes?.flatMap((note) => (note.code === code ? note.message : [])).join(" ")}
              </p>
            </details>
          ))}
          {file && notes.includes("size_assumed") && (
            <SizeSelect
              size={about.size ?? 15}
              onChange={(size) => openFile(file.content, { ...file.options, size }, file.index)}
            />
          )}
        </div>
      )}
    </div>
  );
}

export function RuleSelect({ rule, onChange }: { rule?: Rule; onChange(rule: Rule): void }) {
  return (
    <select
      aria-label={t("settings.rule")}
      value={rule ?? ""}
      onChange={(event) => onChange(event.currentTarget.value as Rule)}
    >
      {!rule && <option value="">{t("open.anyRule")}</option>}
      {RULES.map((value) => (
        <option key={value} value={value}>
          {t(`rule.${value}`)}
        </option>
      ))}
    </select>
  );
}

/** Without a `size` it offers to leave the size to the file. */
export function SizeSelect({ size, onChange }: { size?: number; onChange(size: number): void }) {
  return (
    <select
      aria-label={t("settings.size")}
      value={size ?? ""}
      onChange={(event) => onChange(Number(event.currentTarget.value))}
    >
      {!size && <option value="">{t("open.anySize")}</option>}
      {SIZES.map((lines) => (
        <option key={lines} value={lines}>{`${lines}×${lines}`}</option>
      ))}
    </select>
  );
}
