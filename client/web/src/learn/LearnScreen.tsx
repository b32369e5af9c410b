import { useEffect } from "preact/hooks";
import { Diagram, type Marks } from "../board/Drawing";
import { pointAt } from "../board/geometry";
import { stonesOf } from "../board/stones";
import type { Color } from "../protocol.generated";
import { useTitle } from "../ui/hooks";
import diagrams from "./diagrams.json";
import { type Key, t } from "./texts";
import "../ui/page.css";
import "./learn.css";

const SIZE = 9;
const TOPICS = Object.keys(diagrams) as (keyof typeof diagrams)[];
const TITLES: Record<string, string> = { openings: "opening", named: "openingName" };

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
  // A link may name one lesson, which was not there to scroll to when the address changed.
  useEffect(() => {
    document.getElementById(location.hash.slice(1))?.scrollIntoView({ block: "center" });
  }, []);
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
      <div class={topic === "named" ? "gallery" : "lessons"}>
        {Object.entries<Lesson>(diagrams[topic]).map(([name, lesson]) => {
          const marks = marksOf(lesson);
          const stones = marks.stones.map(({ point, color }) =>
            t("point.taken", { point, color: t(`color.${color}`) }),
          );
          return (
            <article key={name} id={name}>
              <Diagram {...marks} label={stones.join("; ")} />
              <div>
                <h2>{t(`${TITLES[topic] ?? "lesson"}.${name}` as Key)}</h2>
                {topic !== "named" && <p>{t(`lessonText.${name}` as Key)}</p>}
              </div>
            </article>
          );
        })}
      </div>
    </section>
  );
}
