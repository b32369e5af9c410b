import { afterEach, expect, test } from "vitest";
import type { UserView } from "../protocol.generated";
import { forgetChanges, noteChange, renamed } from "./renames";

const user = (id: number, name: string) => ({ id, name }) as UserView;
const change = (former: UserView, user: UserView) => noteChange({ type: "user_changed", former, user });

afterEach(forgetChanges);

test("every earlier name leads to the latest, from a guest to an account too", () => {
  change(user(1, "Guest-A"), user(2, "ada"));
  change(user(2, "ada"), user(2, "Lovelace"));
  const shown = [user(1, "Guest-A"), { name: "ada" }, { id: 77, user_id: 2, name: "ada" }];
  expect(shown.map((one) => renamed(one).name)).toEqual(["Lovelace", "Lovelace", "Lovelace"]);
});

test("a name can be taken back", () => {
  change(user(1, "ada"), user(1, "bo"));
  change(user(1, "bo"), user(1, "ada"));
  expect([renamed({ name: "ada" }).name, renamed({ name: "bo" }).name]).toEqual(["ada", "ada"]);
});

test("somebody else who has the old name now keeps it", () => {
  change(user(1, "ada"), user(1, "bo"));
  expect(renamed(user(3, "ada")).name).toBe("ada");
});
