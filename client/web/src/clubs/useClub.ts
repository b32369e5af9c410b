import { useCallback } from "preact/hooks";
import { failedWith } from "../net/failure";
import { useFresh, useTicks } from "../ui/fresh";
import { api } from "./api";
import { clubChanges } from "./own";

/** A club as this user may see it, kept current. One that has been closed meanwhile gives an error. */
export function useClub(id: string | null | undefined) {
  const load = useCallback(async () => (id ? api.view(id) : undefined), [id]);
  const { value, error } = useFresh(load, clubChanges.value);
  return { club: failedWith(error, "club_not_found") ? undefined : value, error };
}

const REFRESH_EVERY = 10_000;

/** A stamp for `useFresh`. Games, ratings and who is online change with no push, so it also changes with time. */
export const useClubStamp = () => `${clubChanges.value} ${useTicks(REFRESH_EVERY)}`;
