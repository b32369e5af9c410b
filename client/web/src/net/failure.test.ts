import { expect, test } from "vitest";
import { errorText, Failure } from "./failure";

test.each([
  ["pairing_wait", { retry_after: 45 }, /several games.* Try again in 45 seconds\.$/],
  ["silenced", { retry_after: 841 }, /Try again in 15 minutes\.$/],
  ["muted", { retry_after: 7 * 86_400 }, /Try again in 7 days\.$/],
  ["muted", { retry_after: null }, /others read\.$/],
  ["banned", { reason: "{text} $& spam" }, /^This account is banned\. Reason: \{text\} \$& spam$/],
] as const)("%s with %o says how long or why", (code, more, text) => {
  expect(errorText(new Failure(code, "", [], more))).toMatch(text);
});
