import { type ComponentChildren, render } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../i18n";

interface Props {
  title: string;
  onClose(): void;
  children: ComponentChildren;
}

/** Show a dialog that outlives the part of the screen that opened it. Back closes it, with no answer. */
export function showDialog<T = never>(
  make: (close: (answer?: T) => void) => ComponentChildren,
): Promise<T | undefined> {
  const host = document.body.appendChild(document.createElement("div"));
  return new Promise((resolve) => {
    function close(answer?: T): void {
      removeEventListener("popstate", cancel);
      render(null, host);
      host.remove();
      resolve(answer);
    }
    const cancel = () => close();
    addEventListener("popstate", cancel);
    render(make(close), host);
  });
}

/** A modal, open for as long as it is rendered. */
export function Dialog({ title, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    dialog.current?.showModal();
    // The browser gives the focus back when a dialog is closed, but not when it is removed.
    return () => queueMicrotask(() => opener?.focus({ preventScroll: true }));
  }, []);
  // Each `showDialog` counts `useId` from the start, so a dialog over another cannot be named by an id.
  return (
    <dialog ref={dialog} class="card" aria-label={title} onClose={() => onClose()}>
      <h2>{title}</h2>
      {children}
      <button
        type="button"
        class="plain close"
        aria-label={t("app.close")}
        onClick={() => dialog.current?.close()}
      >
        ✕
      </button>
    </dialog>
  );
}
