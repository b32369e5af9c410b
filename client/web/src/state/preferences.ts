import { effect, signal } from "@preact/signals";
import { recall, remember } from "./storage";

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
  ...recall<Partial<Preferences>>("preferences"),
});

export function prefer(change: Partial<Preferences>): void {
  preferences.value = { ...preferences.value, ...change };
  remember("preferences", preferences.value);
}

effect(() => {
  document.documentElement.dataset.theme = preferences.value.theme;
});
