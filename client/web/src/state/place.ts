// Where the user was on a screen is kept in its entry of the browser's history, for Back and for a reload.

interface Place {
  scroll?: number;
  /** How many pages of the screen's list were shown. */
  pages?: number;
  /** What has been typed into the screen's form. */
  draft?: unknown;
}

// Safari refuses a page that rewrites its history a hundred times in a row.
export const SAVE_AFTER = 300;

export const savedPlace = (): Place => history.state ?? {};

export function savePlace(change: Place): void {
  history.replaceState({ ...savedPlace(), ...change }, "");
}

/** The browser would restore the scroll position too early, before the screen has loaded its content. */
export function keepPlaces(): void {
  let wanted: number | undefined;
  let [url, height, timer] = ["", 0, 0];
  const isRestoring = () => wanted !== undefined && url === location.href;
  const save = () => isRestoring() || savePlace({ scroll: scrollY });
  function follow(): void {
    height = document.body.offsetHeight;
    if (isRestoring()) scrollTo(0, wanted ?? 0);
  }
  function restore(): void {
    [wanted, url] = [savedPlace().scroll ?? (location.hash ? undefined : 0), location.href];
    follow();
  }

  history.scrollRestoration = "manual";
  restore();
  addEventListener("popstate", restore);
  new ResizeObserver(follow).observe(document.body);
  // Once the user acts, the place is theirs again.
  for (const act of ["wheel", "pointerdown", "keydown"]) {
    addEventListener(act, () => (wanted = undefined), { capture: true, passive: true });
  }
  addEventListener("click", ({ target }) => target instanceof Element && target.closest("a") && save(), true);
  addEventListener("scroll", () => {
    // Dragging the scroll bar sends none of those events.
    const bottom = document.documentElement.scrollHeight - innerHeight;
    if (Math.abs(scrollY - Math.min(wanted ?? 0, bottom)) > 2 && height === document.body.offsetHeight) {
      wanted = undefined;
    }
    clearTimeout(timer);
    timer = setTimeout(save, SAVE_AFTER);
  });
}
