import { afterEach, expect, test } from "vitest";
import { loadLanguage } from "../i18n";
import { nameOf } from "./users";

afterEach(() => loadLanguage("en"));

test.each([
  [{ name: "Computer-5" }, "Computer, level 5"],
  [{ name: "Computer-5", computer_level: 5 }, "Computer, level 5"],
  [{ name: "Computer-Rapfi" }, "Rapfi"],
  [{ name: "Computer-2024", engine: "2024" }, "2024"],
  [{ name: "Deleted-11" }, "Deleted user 11"],
  [{ name: "Guest-ABC234" }, "Guest-ABC234"],
  [{ name: "My-Computer-5" }, "My-Computer-5"],
])("%o is called %s", (user, name) => {
  expect(nameOf(user)).toBe(name);
});

test("the names that the server makes up are translated", async () => {
  await loadLanguage("zh-CN");
  expect(nameOf({ name: "Deleted-11" })).toBe("已注销用户 11");
  expect(nameOf({ name: "Computer-5" })).not.toMatch(/[a-z]/);
});
