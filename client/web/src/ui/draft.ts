import { useEffect, useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { SAVE_AFTER, savedPlace, savePlace } from "../state/place";

/** `useState` for what is typed into a screen's form. It is there again after Back or a reload. */
export function useDraft<T>(blank: T) {
  const { path } = useLocation();
  const [typed, setTyped] = useState((savedPlace().draft ?? blank) as T);
  useEffect(() => {
    const save = () => location.pathname === path && savePlace({ draft: typed });
    const timer = setTimeout(save, SAVE_AFTER);
    // A link, such as the one to the rules, may be followed before the timer fires.
    const saveBeforeLink = ({ target }: Event) => target instanceof Element && target.closest("a") && save();
    addEventListener("click", saveBeforeLink, true);
    return () => {
      clearTimeout(timer);
      removeEventListener("click", saveBeforeLink, true);
    };
  }, [typed, path]);
  return [typed, setTyped] as const;
}
