import { useCallback } from "preact/hooks";
import { rest } from "../net/rest";
import type { Rule } from "../protocol.generated";
import { useLoaded } from "../ui/hooks";
import { RatingGraph } from "./RatingGraph";

/** The rating before and after each of the latest 200 rated games. */
export function RatingChart({ name, rule }: { name: string; rule: Rule }) {
  const { value: page } = useLoaded(useCallback(() => rest.ratings(name, rule), [name, rule]));
  return <RatingGraph changes={page?.items ?? []} />;
}
