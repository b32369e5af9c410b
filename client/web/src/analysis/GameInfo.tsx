import { useMemo } from "preact/hooks";
import { language, t } from "../i18n";
import type { ReadOptions } from "../net/rest";
import type { Record as GameRecord, NoteInput as Note } from "../protocol.generated";
import { IMPLIED } from "./link";
import { titleOf } from "./names";
import { guessedEncoding, noteKind, translate } from "./phrases";
import { EncodingSelect, RuleSelect, SizeSelect } from "./selects";
import { openFile } from "./sources";
import type { Workspace } from "./workspace";

const detailOf = ({ message, phrases }: Note) => (language.value === "en" ? message : translate(phrases));

function resultOf({ winner }: GameRecord): string {
  if (!winner) return "";
  return winner === "draw" ? t("result.draw") : t("result.colorWins", { color: t(`color.${winner}`) });
}

/** The players, result and rule, and notes on what the server had to assume to read the file. */
export function GameInfo({ workspace }: { workspace: Workspace }) {
  const game = workspace.game.value;
  const info = game.info.value;
  const { file, games } = workspace.contents;
  const picked = workspace.index.value;
  const details = [resultOf(info), info.reason && t(`reason.${info.reason}`), info.event, info.date];
  const notes = [...new Set(info.notes?.map(noteKind))];
  // The choice stays in sight once it is made, since the first try may be wrong too.
  const encoding = file && (file.options.encoding || guessedEncoding(info.notes));
  const reopen = (changed: ReadOptions) =>
    file && openFile(new Blob([file.bytes]), { ...file.options, ...changed }, picked);
  // A file may have 10,000 games, which are too many to render again at every step.
  // biome-ignore lint/correctness/useExhaustiveDependencies: the texts follow the language
  const options = useMemo(
    () =>
      games.map((record, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a game's number is its identity
        <option key={index} value={index}>
          {[`${index + 1}/${games.length}`, titleOf(record), resultOf(record)].filter(Boolean).join(" · ")}
        </option>
      )),
    [games, language.value],
  );
  return (
    <div class="info">
      <div class="heading">
        <h1 dir="auto">{titleOf(info) || t("analysis.title")}</h1>
        <RuleSelect rule={info.rule ?? IMPLIED.rule} onChange={(rule) => game.setRule(rule)} />
      </div>
      <p class="detail">{details.filter(Boolean).join(" · ")}</p>
      {games.length > 1 && (
        <select
          class="picker"
          aria-label={t("analysis.gameInFile")}
          value={picked}
          onChange={(event) => workspace.pick(Number(event.currentTarget.value))}
        >
          {options}
        </select>
      )}
      {(notes.length > 0 || encoding) && (
        <div class="offer notes" role="status">
          {notes.map((code) => (
            <details key={code}>
              <summary>{t(`note.${code}`, { size: info.size ?? IMPLIED.size })}</summary>
              <p>
                {info.notes?.flatMap((note) => (noteKind(note) === code ? detailOf(note) : [])).join(" ")}
              </p>
            </details>
          ))}
          {file && notes.includes("size_assumed") && (
            <SizeSelect size={info.size ?? IMPLIED.size} onChange={(size) => reopen({ size })} />
          )}
          {encoding && <EncodingSelect encoding={encoding} onChange={(name) => reopen({ encoding: name })} />}
        </div>
      )}
    </div>
  );
}
