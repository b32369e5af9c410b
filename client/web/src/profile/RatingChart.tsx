import { useCallback } from "preact/hooks";
import { rest } from "../net/rest";
import type { Rule } from "../protocol.generated";
import { useLoaded } from "../ui/hooks";
import { RatingGraph } from "./RatingGraph";

/** The rating before and after each of the latest 200 rated games. */
export function RatingChart({ name, rule, slow }: { name: string; rule: Rule; slow: boolean }) {
  const { value: page } = useLoaded(useCallback(() => rest.ratings(name, rule, slow), [name, rule, slow]));
  return <RatingGraph changes={page?.items ?? []} />;
}
