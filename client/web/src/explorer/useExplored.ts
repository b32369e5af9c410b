import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import { TWICE, withBody } from "../net/rest";
import type { Explored, ExplorerQuery } from "../protocol.generated";
import { useLoaded } from "../ui/hooks";

// Stepping quickly through a game asks nothing at each move, and nor does typing at each letter.
const AFTER_A_MOVE = 120;
const AFTER_TYPING = 500;

/**
 * The answer to a query, with as many pages of games as have been asked for. Until it comes, the last answer
 * is given as `isStale`, so that the panel does not jump.
 */
export function useExplored(position: ExplorerQuery, wanted: ExplorerQuery | undefined) {
  const [query, filter] = [JSON.stringify({ ...position, ...wanted }), JSON.stringify(wanted)];
  const [asked, setAsked] = useState<{ query: string; filter?: string; earlier?: Explored }>();
  const lastAnswer = useRef<Explored>(undefined);

  // biome-ignore lint/correctness/useExhaustiveDependencies: only a new query starts a wait
  useEffect(() => {
    if (!filter) return;
    const wait = !asked ? 0 : asked.filter === filter ? AFTER_A_MOVE : AFTER_TYPING;
    const timer = setTimeout(() => setAsked({ query, filter }), wait);
    return () => clearTimeout(timer);
  }, [query, filter]);

  const { value, error } = useLoaded(
    useCallback(async () => {
      if (!asked) return undefined;
      const body = { ...JSON.parse(asked.query), cursor: asked.earlier?.next_cursor };
      const page = await withBody("POST")<Explored>("/explorer", body, TWICE);
      return { ...page, games: [...(asked.earlier?.games ?? []), ...page.games] };
    }, [asked]),
  );
  const isCurrent = !!filter && asked?.query === query;
  if (value) lastAnswer.current = value;
  return {
    explored: lastAnswer.current,
    isStale: !isCurrent || !(value ?? asked.earlier),
    error: isCurrent ? error : undefined,
    more: () => isCurrent && value && setAsked({ ...asked, earlier: value }),
  };
}
