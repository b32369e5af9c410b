import { afterEach, expect, test } from "vitest";
import { language } from "../i18n";
import { translate } from "./phrases";

afterEach(() => {
  language.value = "en";
});

test("places, names and sizes are translated, and a file's own text is left alone", () => {
  language.value = "zh-CN";
  const place = { key: "place", values: { game: 2, move: 31 } };
  expect(translate([place, { key: "other_game", values: { game: "Go" } }])).toBe(
    "第 2 局，第 31 手：这是围棋的棋谱，不是五子棋。",
  );
  expect(translate([{ key: "limit_file", values: { bytes: 4194304 } }])).toBe(
    "文件解压后最多 4,194,304 字节。",
  );
  expect(translate([{ key: "sgf_size", values: { text: "{size} Go" } }])).toBe("{size} Go 不是棋盘大小。");
});
