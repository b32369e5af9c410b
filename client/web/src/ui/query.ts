import { useLocation } from "preact-iso/router";

/** A choice that lives in the address, so that it outlasts Back and a reload. */
export function useQueryValue(name: string): [string | undefined, (value: string) => void] {
  const { path, query, route } = useLocation();
  return [query[name], (value) => route(`${path}?${new URLSearchParams({ ...query, [name]: value })}`, true)];
}
