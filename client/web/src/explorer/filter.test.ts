import { expect, test } from "vitest";
import { monthOf, NO_FILTER, queryOf } from "./filter";

test("a year or a month is read as people type it", () => {
  const typed = ["2024", " 2024-5 ", "2024/12", "２０２４年５月", "202405", "", "24", "2024-13", "May"];
  const read = ["2024", "2024-05", "2024-12", "2024-05", "2024-05", undefined, null, null, null];
  expect(typed.map(monthOf)).toEqual(read);
});

test("dates must be in order, and a year lasts to its end", () => {
  const between = (since: string, until: string) => queryOf({ ...NO_FILTER, since, until }, []);
  expect(between("2024-12", "2024")).toEqual({ since: "2024-12", until: "2024" });
  expect(between("2024-06", "2024-05")).toBe("explorer.badDates");
  expect(between("2025", "2024")).toBe("explorer.badDates");
  expect(between("soon", "")).toBe("explorer.badDate");
});
