import { useCallback } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import type { TournamentView } from "../protocol.generated";
import { useFresh } from "../ui/fresh";
import { api, tournamentPath } from "./api";
import { directs } from "./watching";

/** The link that players join by. It holds the entry code if the user directs, or has it in their own link. */
export function useEntryLink(view: TournamentView) {
  const { id } = view;
  const needsCode = view.entry === "code" && view.status !== "finished";
  const mayAsk = needsCode && directs(view);
  const { query } = useLocation();
  const load = useCallback(async () => (mayAsk ? (await api.code(id)).code : undefined), [id, mayAsk]);
  const { value = query.code } = useFresh(load, view.version);
  const code = needsCode ? value : undefined;
  const search = code ? `?${new URLSearchParams({ code })}` : "";
  return {
    code,
    search,
    link: `${location.origin}${tournamentPath(id)}${search}`,
  };
}
