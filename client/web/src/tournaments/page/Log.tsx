import { useCallback } from "preact/hooks";
import { formatDate } from "../../i18n";
import type { TournamentView } from "../../protocol.generated";
import { useFreshPages } from "../../ui/fresh";
import { ListEnd } from "../../ui/loading";
import { api } from "../api";
import { describeLogEntry } from "../words";
import { useStamp } from "./stamp";

export function Log({ view }: { view: TournamentView }) {
  const { id } = view;
  const pages = useFreshPages(
    useCallback((cursor: string) => api.log(id, cursor), [id]),
    useStamp(view),
  );
  return (
    <>
      <ul class="rows log">
        {pages.items?.map((entry) => (
          <li key={entry.id}>
            <p>{describeLogEntry(entry)}</p>
            <time class="detail">{formatDate(entry.at, true)}</time>
          </li>
        ))}
      </ul>
      <ListEnd pages={pages} empty="" />
    </>
  );
}
