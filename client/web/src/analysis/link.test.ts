import { expect, test } from "vitest";
import { CATALOG } from "../testing/catalog";
import { AnalysisGame } from "./analysisGame";
import { linkTo, type Position, recordFromLink } from "./link";

const open = (query: string) =>
  new AnalysisGame(recordFromLink(CATALOG, new URLSearchParams(query))).position.value;

test("a link opens the position that it was made from", () => {
  const position: Position = {
    rule: "renju",
    size: 13,
    setup: { black: ["a1", "m13"], white: ["b2"], first: "white", moves: ["g7", "pass", "h10"] },
  };
  const query = "size=13&rule=renju&black=a1m13&white=b2&first=white&moves=g7passh10";
  expect(linkTo(position)).toBe(`https://wuzi.example/analysis?${query}`);
  expect(open(query)).toEqual(position);
});

test("a link that names no size means 15x15, whatever the server's default is", () => {
  expect(open("moves=")).toMatchObject({ size: 15, rule: "freestyle" });
  expect(linkTo(open("moves="))).toBe("https://wuzi.example/analysis?moves=");
});

test("typed moves may have capitals, spaces and commas", () => {
  expect(open("moves=H8, I9 j10").setup.moves).toEqual(["h8", "i9", "j10"]);
});

test.each([
  "size=14",
  "size=big",
  "rule=standard",
  "moves=p1",
  "moves=a16",
  "moves=a0",
  "moves=h8!",
  "moves=h8h8",
  "black=h8&moves=h8",
])("%s is refused", (query) => {
  expect(() => open(query)).toThrow("bad_link");
});
