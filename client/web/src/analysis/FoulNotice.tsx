import { t } from "../i18n";
import type { Foul } from "../protocol.generated";
import type { AnalysisGame } from "./analysisGame";
import { numberIn, opposite, pathTo, type TreeNode } from "./tree";

/** Names the foul that a move was. */
export function describeFoul(node: TreeNode, foul: Foul): string {
  const values = {
    number: numberIn(pathTo(node), node),
    point: node.point ?? "",
    color: t(`color.${node.color ?? "black"}`),
  };
  return t(`analysis.foul.${foul}`, values);
}

/** Says that the move on the board is a foul, and what follows from that in this game. */
export function FoulNotice({ game, foul }: { game: AnalysisGame; foul: Foul }) {
  const { current } = game;
  const color = t(`color.${opposite(current.color ?? "black")}`);
  const outcome = game.info.value.fouls === "claim" ? "analysis.foulClaimable" : "analysis.foulLoses";
  return (
    <p class="offer foul" role="alert">
      {`${describeFoul(current, foul)} ${t(outcome, { color })}`}
    </p>
  );
}
