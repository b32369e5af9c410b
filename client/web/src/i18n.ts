import { batch, signal, untracked } from "@preact/signals";
import { readStored, writeStored } from "./state/storage";
import type en from "./texts/en";

export type Key = keyof typeof en;
type Language = "en" | "zh-CN";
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
  return {
    hasText: (key: string): key is Key | Own => untracked(() => find(key)) !== undefined,
    t: (key: Key | Own, values: Record<string, string | number> = {}): string =>
      (find(key) ?? key).replace(/\{(\w+)\}/g, (_, name: string) => String(values[name])),
  };
}

export const { t, hasText } = withTexts({}, {});

export function formatDate(at: number, withTime = false): string {
  const timeStyle = withTime ? "short" : undefined;
  return new Date(at).toLocaleString(language.value, { dateStyle: "medium", timeStyle });
}
