import en from "../../../locales/en/records.json";
import zh from "../../../locales/zh-CN/records.json";
import { language } from "../i18n";
import type { NoteInput as Note, Phrase } from "../protocol.generated";

const TEXTS: Record<typeof language.value, Record<string, string>> = { en, "zh-CN": zh };
// These values are English words, such as a game's name. All others are numbers or the file's own text.
const WORDS = ["game", "color", "format"];

function fill(key: string, values: Record<string, string | number>): string {
  return TEXTS[language.value][key]?.replace(/\{(\w+)\}/g, (_, name: string) => String(values[name])) ?? "";
}

function show(name: string, value: string | number): string {
  if (typeof value === "string") return (WORDS.includes(name) && fill(`word.${value}`, {})) || value;
  const count = value.toLocaleString(language.value);
  if (name !== "bytes") return count;
  return value % 1e6 ? fill("unit.bytes", { count }) : `${value / 1e6} MB`;
}

function sentence({ key, values }: Phrase): string {
  const named = Object.entries(values);
  if (key !== "place") {
    const text = fill(`phrase.${key}`, Object.fromEntries(named.map(([name, is]) => [name, show(name, is)])));
    return language.value === "en" ? `${text} ` : text;
  }
  const places = named.map(([name, number]) => fill(`place.${name}`, { number }));
  return fill("place.all", { places: places.join(fill("place.between", {})) });
}

const guessIn = (note: Note) => note.phrases?.find(({ key }) => key === "encoding_guessed");

/** A note's code. A guessed encoding has none of its own, because released clients would refuse it. */
export const noteKind = (note: Note) => (guessIn(note) ? "encoding_guessed" : note.code);

export function guessedEncoding(notes: Note[] = []): string | undefined {
  return notes.map(guessIn).find(Boolean)?.values.encoding?.toString();
}

/** What the server said about a file, in the user's language. */
export const translate = (phrases: Phrase[] = []) => phrases.map(sentence).join("").trim();
