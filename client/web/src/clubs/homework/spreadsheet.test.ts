import { expect, test } from "vitest";
import type { HomeworkRow } from "../../protocol.generated";
import { spreadsheet } from "./spreadsheet";

const DUE = new Date(2030, 4, 6, 12).getTime();
const HOUR = 3_600_000;

const member = (name: string, real_name: string, work: HomeworkRow["work"] = []) =>
  ({ user: { name }, real_name, work }) as HomeworkRow;
const linesOf = (rows: HomeworkRow[], names: string[] = []) => spreadsheet(rows, names, DUE).split("\r\n");

test("a row has the totals, the last time and each puzzle in words", () => {
  const plain = { hinted: false, revealed: false };
  const work = [
    { ...plain, tries: 1, solved_at: DUE },
    { ...plain, tries: 2, solved_at: DUE + HOUR, hinted: true },
    { ...plain, tries: 3, solved_at: null },
    null,
  ];
  const [heads, row] = linesOf([member("otter", "张三", work)], ['A "four", then', "", "", ""]);
  expect(heads).toMatch(/^\ufeff"Member",.*,"Puzzle 1 A ""four"", then","Puzzle 2",/);
  expect(row).toBe(
    '"otter","张三","2","1","1","6","2030-05-06 13:00","Solved at try 1",' +
      '"Solved at try 2 · Took a hint · Solved late","Not solved. Failed tries: 3","Not begun"',
  );
});

test.each(["=1+1", "+A1", "-A1", "@SUM(1)", "\t=1", "007", "TRUE", "Mar-1", "三月2"])(
  "%s stays text",
  (name) => {
    expect(linesOf([member(name, name)])[1]).toContain(`"'${name}","'${name}",`);
  },
);

test("ordinary names, and no name, are left alone", () => {
  expect(linesOf([member("Marta", "")])[1]).toContain('"Marta","",');
});
