import { expect, test } from "vitest";
import type { ChatBan, UserNotice } from "../protocol.generated";
import { wordingOf } from "./notices";

const place = { kind: "club", id: "a", name: "Go" };

test.each([
  [{ kind: "warn", until: null }, [], "warn"],
  [{ kind: "mute", until: 5 }, [{ place: null, until: 5 }], "mute"],
  [{ kind: "mute", until: null }, [{ place: null, until: null }], "mute.open"],
  [{ kind: "mute", until: null }, [], "mute.past"],
  [{ kind: "mute", until: 5 }, [{ place: null, until: 9 }], "mute.past"],
  [{ kind: "mute", until: 5 }, [{ place, until: 5 }], "mute.past"],
  [{ kind: "silence", until: 5, place }, [{ place, until: 5 }], "silence"],
  [{ kind: "silence", until: 5, place }, [{ place: null, until: 5 }], "silence.past"],
])("the notice %j, while %j holds, reads as %s", (notice, bans, wording) => {
  expect(wordingOf(notice as UserNotice, bans as ChatBan[])).toBe(wording);
});
