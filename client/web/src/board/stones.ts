import type { SetupOutput, Stone } from "../protocol.generated";

/** The stones of a game: any that were set up, and then its moves, each with its number. */
export function stonesOf(moves: string[], setup?: SetupOutput | null): (Stone & { number?: number })[] {
  const colors = setup?.first === "white" ? (["white", "black"] as const) : (["black", "white"] as const);
  return [
    ...colors.flatMap((color) => setup?.[color].map((point) => ({ point, color })) ?? []),
    ...moves.map((point, index) => ({ point, color: colors[index % 2 ? 1 : 0], number: index + 1 })),
  ].filter((stone) => stone.point !== "pass");
}
