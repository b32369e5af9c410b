import { useMemo } from "preact/hooks";
import { language, t } from "../i18n";
import type { Marks } from "./Drawing";
import { pointAt } from "./geometry";

export const describePoint = (point: string, marks: Marks) =>
  [namePoint(point, marks), marks.remarks?.[point]].filter(Boolean).join(" · ");

function namePoint(point: string, { stones, crossed, numbered, shaded }: Marks): string {
  const stone = stones.find((stone) => stone.point === point);
  if (stone) return t("point.taken", { point, color: t(`color.${stone.color}`) });
  if (crossed?.includes(point)) return t("point.foul", { point });
  if (numbered?.some((stone) => stone.point === point)) return t("point.proposed", { point });
  return t(shaded?.includes(point) ? "point.allowed" : "point.empty", { point });
}

/** The board for a screen reader: a table with every point named. */
export function PointTable({ marks }: { marks: Marks }) {
  const lines = Array.from({ length: marks.size }, (_, index) => index);
  const changes = JSON.stringify([
    marks.stones,
    marks.crossed,
    marks.numbered,
    marks.shaded,
    marks.remarks,
    language.value,
  ]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: `changes` covers everything that the table reads
  return useMemo(
    () => (
      <div class="unseen">
        <table aria-label={t("game.points")}>
          <tbody>
            {lines.map((y) => (
              <tr key={y}>
                {lines.map((x) => (
                  <td key={x}>{describePoint(pointAt(x, y, marks.size) ?? "", marks)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    ),
    [changes],
  );
}
