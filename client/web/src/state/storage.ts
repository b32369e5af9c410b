// Small values kept in localStorage. If the browser forbids storage, or it is full, nothing is kept.

export function readStored<T>(key: string): T | undefined {
  try {
    return JSON.parse(localStorage.getItem(`wuzi.${key}`) ?? "");
  } catch {
    return undefined;
  }
}

export function writeStored(key: string, value: unknown): void {
  try {
    localStorage.setItem(`wuzi.${key}`, JSON.stringify(value));
  } catch {}
}

export function removeStored(key: string): void {
  try {
    localStorage.removeItem(`wuzi.${key}`);
  } catch {}
}

/** Call `listener` whenever another tab changes the value. */
export function watchStored(key: string, listener: () => void): void {
  addEventListener("storage", (event) => event.key === `wuzi.${key}` && listener());
}
