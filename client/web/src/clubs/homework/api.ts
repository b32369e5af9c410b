import { call, TWICE, withBody } from "../../net/rest";
import type { HomeworkChanges, HomeworkList, HomeworkTable, HomeworkView } from "../../protocol.generated";
import { clubPath, noteClubChange } from "../own";

export const homeworkPath = (id: string) => `/homework/${encodeURIComponent(id)}`;

const after = (cursor: string) => new URLSearchParams({ cursor });
/** The screen does not wait for the push to show a change. */
const change = <T>(request: Promise<T>) => request.finally(noteClubChange);

export const api = {
  own: () => call<HomeworkList>("/me/homework"),
  ofClub: (club: string, cursor: string) =>
    call<HomeworkList>(clubPath(club, `homework?limit=5&${after(cursor)}`)),
  view: (id: string) => call<HomeworkView>(homeworkPath(id)),
  assign: (club: string, set: string, due: number) =>
    change(withBody("POST")<HomeworkView>(clubPath(club, "homework"), { set, due })),
  change: (id: string, changes: HomeworkChanges) =>
    change(withBody("PATCH")(homeworkPath(id), changes, TWICE)),
  withdraw: (id: string) => change(call(homeworkPath(id), { method: "DELETE" })),

  /** Every page of it. */
  async table(id: string): Promise<HomeworkTable> {
    const page = (cursor: string) => call<HomeworkTable>(`${homeworkPath(id)}/table?${after(cursor)}`);
    const table = await page("");
    while (table.next_cursor) {
      const { items, next_cursor } = await page(table.next_cursor);
      Object.assign(table, { items: [...table.items, ...items], next_cursor });
    }
    return table;
  },
};
