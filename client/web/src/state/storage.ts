// Preferences. A browser may forbid storage; then they last only as long as the page.

export function recall<T>(key: string): T | undefined {
  try {
    return JSON.parse(localStorage.getItem(`wuzi.${key}`) ?? "");
  } catch {
    return undefined;
  }
}

export function remember(key: string, value: unknown): void {
  try {
    localStorage.setItem(`wuzi.${key}`, JSON.stringify(value));
  } catch {}
}
