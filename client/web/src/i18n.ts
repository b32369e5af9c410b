import { effect, signal } from "@preact/signals";
import { readStored, writeStored } from "./state/storage";
import en from "./texts/en";
import zh from "./texts/zh-CN";

export type Key = keyof typeof en;
type Language = "en" | "zh-CN";

const translations: Record<Language, Record<Key, string>> = { en, "zh-CN": zh };

export const language = signal<Language>(
  (readStored<string>("language") ?? navigator.language).startsWith("zh") ? "zh-CN" : "en",
);

effect(() => {
  document.documentElement.lang = language.value;
});

export function switchLanguage(): void {
  language.value = language.value === "en" ? "zh-CN" : "en";
  writeStored("language", language.value);
}

export const hasText = (key: string): key is Key => Object.hasOwn(en, key);

export function t(key: Key, values: Record<string, string | number> = {}): string {
  return translations[language.value][key].replace(/\{(\w+)\}/g, (_, name: string) => String(values[name]));
}

export function formatDate(at: number, withTime = false): string {
  const timeStyle = withTime ? "short" : undefined;
  return new Date(at).toLocaleString(language.value, { dateStyle: "medium", timeStyle });
}
