import { expect, test } from "vitest";
import type { ListPreview } from "../../protocol.generated";
import { answersTo, gathered } from "./problems";

test("rows that are wrong in the same way are named together", () => {
  const problems = gathered([
    { key: "which_columns", values: {} },
    { key: "no_name", values: { row: 1 } },
    { key: "name_repeated", values: { row: 4, first: 2 } },
    { key: "name_repeated", values: { row: 5, first: 3 } },
    { key: "no_name", values: { row: 6 } },
  ]);
  expect(problems.map(({ rows }) => rows)).toEqual([[], [1, 6], [4], [5]]);
});

test.each([
  [[""], [], "", ["areReal"]],
  [[""], ["name_characters"], "", ["areReal"]],
  [[""], [], "name", []],
  [[""], ["which_columns"], "", ["areReal", "arePublic"]],
  [[""], ["which_encoding", "which_columns"], "", ["looksRight"]],
  [[""], ["which_separator"], "", []],
  [["Ada", ""], [], "", []],
  [["Ada"], ["which_columns"], "", ["columnsRight", "columnsSwapped"]],
  [[], ["no_name_column"], "name", ["areReal"]],
  [[], ["empty"], "", []],
])("real names %j with the problems %j and columns '%s' offer %j", (realNames, keys, columns, labels) => {
  const preview = {
    items: realNames.map((real_name) => ({ real_name })),
    problems: keys.map((key) => ({ key })),
  } as ListPreview;
  expect(answersTo(preview, { columns }).map(({ label }) => label)).toEqual(labels);
});
