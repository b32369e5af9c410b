// Small values kept in localStorage. If the browser forbids storage, they last only as long as the page.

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
