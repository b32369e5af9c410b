import { Diagram, type Marks } from "../board/Drawing";
import { pointAt } from "../board/geometry";
import { stonesOf } from "../board/stones";
import { type Key, t } from "../i18n";
import type { Color } from "../protocol.generated";
import { useTitle } from "../ui/hooks";
import diagrams from "./diagrams.json";
import "../ui/page.css";
import "./learn.css";

const SIZE = 9;
const TOPICS = ["rules", "shapes", "fouls", "openings"] as const;

type Points = "black" | "white" | "moves" | "line" | "ringed" | "crossed" | "proposed";
/** Points are separated by spaces. A zone is given by its distance from the center. */
type Lesson = Partial<Record<Points, string> & Record<"inside" | "outside", number>>;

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

export function LearnScreen(props: { topic?: string }) {
  const topic = TOPICS.find((known) => known === props.topic) ?? "rules";
  useTitle(t(`learn.${topic}`));
  return (
    <section class="card page learn">
      <h1>{t("nav.learn")}</h1>
      <nav class="tabs" aria-label={t("nav.learn")}>
        {TOPICS.map((tab) => (
          <a key={tab} href={`/learn/${tab}`} aria-current={tab === topic ? "page" : undefined}>
            {t(`learn.${tab}`)}
          </a>
        ))}
      </nav>
      <p>{t(`learn.${topic}.intro`)}</p>
      {Object.entries<Lesson>(diagrams[topic]).map(([name, lesson]) => {
        const [title, text] = topic === "openings" ? ["opening", "openingHint"] : ["lesson", "lessonText"];
        const marks = marksOf(lesson);
        const stones = marks.stones.map(({ point, color }) =>
          t("point.taken", { point, color: t(`color.${color}`) }),
        );
        return (
          <article key={name}>
            <Diagram {...marks} label={stones.join("; ")} />
            <div>
              <h2>{t(`${title}.${name}` as Key)}</h2>
              <p>{t(`${text}.${name}` as Key)}</p>
            </div>
          </article>
        );
      })}
    </section>
  );
}
