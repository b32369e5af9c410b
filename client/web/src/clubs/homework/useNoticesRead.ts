import { useEffect } from "preact/hooks";
import { api } from "../../moderation/api";
import { myStatus, ownNotices, refreshStatus } from "../../moderation/state";

/**
 * Opening homework, by whatever way, deals with the notices that wait about it. They would cover its buttons.
 * One that comes later is news, and stays.
 */
export function useNoticesRead(id: string | undefined): void {
  const areKnown = !!myStatus.value;
  useEffect(() => {
    if (!id || !areKnown) return;
    for (const notice of ownNotices.peek()) {
      if (notice.place?.kind !== "homework" || notice.place.id !== id) continue;
      // If this fails, the notice stays with its button.
      api.acknowledge(notice.id).then(
        () => refreshStatus(),
        () => {},
      );
    }
  }, [id, areKnown]);
}
