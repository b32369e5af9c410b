import { Diagram, type Marks } from "../board/Drawing";
import { pointAt } from "../board/geometry";
import { stonesOf } from "../board/stones";
import type { Color } from "../protocol.generated";
import { t } from "./texts";

const SIZE = 9;

type Points = "black" | "white" | "moves" | "line" | "ringed" | "crossed" | "proposed";
/** Points are separated by spaces. A zone is given by its distance from the center. */
export type Lesson = Partial<Record<Points, string> & Record<"inside" | "outside", number>>;

function marksOf(lesson: Lesson): Marks {
  const points = (name: Points) => lesson[name]?.split(" ") ?? [];
  const colored = (name: Points, color: Color) => points(name).map((point) => ({ point, color }));
  const { inside, outside } = lesson;
  const zone = Array.from(
    { length: SIZE * SIZE },
    (_, index) => [index % SIZE, Math.floor(index / SIZE)] as const,
  )
    .filter(([x, y]) => {
      const distance = Math.max(Math.abs(x - 4), Math.abs(y - 4));
      return inside ? distance <= inside : outside && distance > outside;
    })
    .map(([x, y]) => pointAt(x, y, SIZE) ?? "");
  return {
    size: SIZE,
    stones: [
      ...colored("black", "black"),
      ...colored("white", "white"),
      ...stonesOf(points("moves")).map((stone) => ({ ...stone, label: stone.number })),
    ],
    winningLine: points("line"),
    ringed: [...points("ringed"), ...points("proposed")],
    crossed: points("crossed"),
    shaded: zone,
  };
}

export function LessonDiagram({ lesson }: { lesson: Lesson }) {
  const marks = marksOf(lesson);
  const stones = marks.stones.map(({ point, color }) =>
    t("point.taken", { point, color: t(`color.${color}`) }),
  );
  return <Diagram {...marks} label={stones.join("; ")} />;
}
