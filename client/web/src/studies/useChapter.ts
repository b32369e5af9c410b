import { useEffect, useMemo, useRef } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { showError } from "../state/notices";
import { SAVE_AFTER } from "../state/place";
import { me, socket } from "../state/session";
import { placeIn, placePath, ROOT, studyPath } from "./address";
import { chapterServer, studyChanges } from "./api";
import { OpenChapter } from "./openChapter";
import { Outbox, outboxKey } from "./outbox";

/** Opens a chapter at the place in the address, and keeps it in step with the server and with the address. */
export function useChapter(study: string, chapter: string): OpenChapter {
  const { url, query, route } = useLocation();
  const linked = query.chapter === chapter ? placeIn(query) : ROOT;
  // biome-ignore lint/correctness/useExhaustiveDependencies: later addresses are followed below
  const open = useMemo(() => {
    const outbox = new Outbox(outboxKey(me.peek()?.id, study), chapter);
    return new OpenChapter(chapterServer(study, chapter), outbox, linked, showError);
  }, [study, chapter]);

  useEffect(() => {
    const { sync, outbox } = open;
    const stopped = new AbortController();
    const stops = [
      open.start(),
      socket.listen((push) => {
        if (push.type === "study_changed" && push.chapter === chapter) sync.heard(push.version ?? undefined);
      }),
      studyChanges.subscribe(() => sync.heard()),
      () => stopped.abort(),
    ];
    addEventListener(
      "beforeunload",
      (event) => {
        sync.flush();
        if (outbox.items.peek().length > 0) event.preventDefault();
      },
      stopped,
    );
    return () => {
      for (const stop of stops) stop();
    };
  }, [open, chapter]);

  const here = placePath(study, chapter, open.cursor.place);
  const written = useRef(url);
  // biome-ignore lint/correctness/useExhaustiveDependencies: only an address from elsewhere moves the cursor
  useEffect(() => {
    if (url !== written.current && url !== here) open.jump(linked);
    written.current = url;
  }, [url]);
  useEffect(() => {
    if (here === url) return;
    const timer = setTimeout(() => {
      if (location.pathname !== studyPath(study)) return;
      written.current = here;
      route(here, true);
    }, SAVE_AFTER);
    return () => clearTimeout(timer);
  }, [study, here, url, route]);
  return open;
}
