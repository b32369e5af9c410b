import { effect, signal } from "@preact/signals";
import { readStored, writeStored } from "./storage";

export interface Preferences {
  theme: "system" | "light" | "dark";
  sound: boolean;
  numbers: boolean;
  coordinates: boolean;
  chat: boolean;
  engine: boolean;
}

export const preferences = signal<Preferences>({
  theme: "system",
  sound: true,
  numbers: false,
  coordinates: true,
  chat: true,
  engine: true,
  ...readStored<Partial<Preferences>>("preferences"),
});

export function setPreferences(change: Partial<Preferences>): void {
  preferences.value = { ...preferences.value, ...change };
  writeStored("preferences", preferences.value);
}

effect(() => {
  document.documentElement.dataset.theme = preferences.value.theme;
});
