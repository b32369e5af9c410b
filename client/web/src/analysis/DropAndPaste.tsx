import { useEffect } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { loadCode } from "../net/code";
import { showError } from "../state/notices";

/** Opens a file that is dropped on any screen but a game's, and whatever is pasted on the analysis board. */
export function DropAndPaste() {
  const { path, route } = useLocation();
  useEffect(() => {
    async function open(event: Event, data: DataTransfer | null): Promise<void> {
      const text = data?.getData("text/plain");
      const content = data?.files[0] ?? (text?.trim() && new Blob([text]));
      if (!content) return;
      event.preventDefault();
      // The screens of studies take a file themselves.
      if (path.startsWith("/game/") || path.startsWith("/studies")) return;
      const sources = await loadCode(import("./sources"), showError);
      // Go to the analysis board even if the file cannot be read, because the error is shown there.
      if ((await sources.openFile(content)) || path !== "/analysis") route("/analysis");
    }
    const hasFile = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
    const isTyping = ({ target }: Event) => target instanceof Element && target.matches("input, textarea");

    const stop = new AbortController();
    addEventListener("dragover", (event) => hasFile(event) && event.preventDefault(), stop);
    addEventListener("drop", (event) => hasFile(event) && open(event, event.dataTransfer), stop);
    if (path === "/analysis") {
      document.addEventListener(
        "paste",
        (event) => isTyping(event) || open(event, event.clipboardData),
        stop,
      );
    }
    return () => stop.abort();
  }, [path, route]);
  return null;
}
