// Small values kept in the browser. If it forbids storage, or it is full, nothing is kept.

/** What is in `sessionStorage` belongs to one tab, and goes with it. */
type Store = "localStorage" | "sessionStorage";

export function readStored<T>(key: string, store: Store = "localStorage"): T | undefined {
  try {
    return JSON.parse(globalThis[store].getItem(`wuzi.${key}`) ?? "");
  } catch {
    return undefined;
  }
}

export function writeStored(key: string, value: unknown, store: Store = "localStorage"): void {
  try {
    globalThis[store].setItem(`wuzi.${key}`, JSON.stringify(value));
  } catch {}
}

export function removeStored(key: string): void {
  try {
    localStorage.removeItem(`wuzi.${key}`);
  } catch {}
}

/** Call `listener` whenever another tab changes the value. Returns the function that stops it. */
export function watchStored(key: string, listener: () => void): () => void {
  const onChange = (event: StorageEvent) => event.key === `wuzi.${key}` && listener();
  addEventListener("storage", onChange);
  return () => removeEventListener("storage", onChange);
}
