import { batch, signal, untracked } from "@preact/signals";
import { readStored, writeStored } from "./state/storage";
import type en from "./texts/en";

export type Key = keyof typeof en;
type Language = "en" | "zh-CN";
type Values = Record<string, string | number>;
type Texts = Record<Key, string>;

const SOURCES: Record<Language, () => Promise<{ default: Texts }>> = {
  en: () => import("./texts/en"),
  "zh-CN": () => import("./texts/zh-CN"),
};

export const language = signal<Language>(
  (readStored<string>("language") ?? navigator.language).startsWith("zh") ? "zh-CN" : "en",
);

// Nothing is rendered before a language has arrived.
const texts = signal({} as Texts);

/** Download a language and show it. Gives that language. */
export async function loadLanguage(wanted = language.peek()): Promise<Language> {
  const source = await SOURCES[wanted]();
  batch(() => {
    texts.value = source.default;
    language.value = wanted;
  });
  document.documentElement.lang = wanted;
  return wanted;
}

export function switchLanguage(): Promise<Language> {
  const other = language.peek() === "en" ? "zh-CN" : "en";
  writeStored("language", other);
  return loadLanguage(other);
}

/**
 * `t` and `hasText` for a feature that loads on demand. They know its own sentences, which come with its code
 * in both languages, as well as those that every screen has.
 */
export function withTexts<Own extends string>(
  english: Record<Own, string>,
  chinese: Record<NoInfer<Own>, string>,
) {
  const find = (key: string): string | undefined => {
    const sources: Record<string, string>[] = [language.value === "en" ? english : chinese, texts.value];
    return sources.find((source) => Object.hasOwn(source, key))?.[key];
  };
  const hasText = (key: string): key is Key | Own => untracked(() => find(key)) !== undefined;
  const t = (key: Key | Own, values: Values = {}): string =>
    (find(key) ?? key).replace(/\{(\w+)\}/g, (_, name: string) => String(values[name]));
  /** For a word of the server's, whose set may grow. One that this page does not know is shown as it is. */
  function wordFor(prefix: string, word: string, values?: Values): string {
    const key = `${prefix}.${word}`;
    return hasText(key) ? t(key, values) : word;
  }
  return { t, hasText, wordFor };
}

export const { t, hasText } = withTexts({}, {});

export function formatDate(at: number, withTime = false): string {
  const timeStyle = withTime ? "short" : undefined;
  return new Date(at).toLocaleString(language.value, { dateStyle: "medium", timeStyle });
}

const UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
] as const;

/** Such as "in 5 minutes". It rounds up, so that trying at that time works. */
export function formatWait(seconds: number): string {
  const [unit, length] = UNITS.find(([, length]) => seconds >= 2 * length) ?? (["second", 1] as const);
  return new Intl.RelativeTimeFormat(language.value).format(Math.ceil(seconds / length), unit);
}
