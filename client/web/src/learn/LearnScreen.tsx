import { useEffect } from "preact/hooks";
import { FIRST_PUZZLES } from "../puzzles/choices";
import { catalog } from "../state/catalog";
import { useTitle } from "../ui/hooks";
import { type Exercise, isSolved, TOPICS, useCourse } from "./course";
import diagrams from "./diagrams.json";
import { type Lesson, LessonDiagram } from "./LessonDiagram";
import { ExerciseLinks, Progress } from "./Progress";
import { type Key, t } from "./texts";
import "../ui/page.css";
import "./learn.css";

const TITLES: Record<string, string> = { openings: "opening", named: "openingName" };
const WITH_EXERCISES = ["rules", "shapes", "winning", "fouls"];

export function LearnScreen(props: { topic?: string }) {
  const topic = TOPICS.find((known) => known === props.topic) ?? "rules";
  const { value: course = [] } = useCourse();
  const hasExercises = WITH_EXERCISES.includes(topic);
  const isOn = !!catalog().puzzles;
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
      {hasExercises && isOn && <Course course={course} />}
      <p>{t(`learn.${topic}.intro`)}</p>
      <div class={topic === "named" ? "gallery" : "lessons"}>
        {Object.entries<Lesson>(diagrams[topic]).map(([name, lesson]) => (
          <article key={name} id={name}>
            <LessonDiagram lesson={lesson} />
            <div>
              <h2>{t(`${TITLES[topic] ?? "lesson"}.${name}` as Key)}</h2>
              {topic !== "named" && <p>{t(`lessonText.${name}` as Key)}</p>}
              <ExerciseLinks exercises={course.filter((exercise) => exercise.lesson === name)} />
            </div>
          </article>
        ))}
      </div>
      {hasExercises && !isOn && <p class="detail">{t("practice.off")}</p>}
    </section>
  );
}

/** How far the user has come, and the way on. It keeps its room while the course loads. */
function Course({ course }: { course: Exercise[] }) {
  const next = course.find((exercise) => !isSolved(exercise));
  const label = !next ? "toPuzzles" : course.some(isSolved) ? "resume" : "start";
  return (
    <div class="course">
      {course.length > 0 && (
        <>
          <Progress course={course} />
          <a class="button primary" href={next?.path ?? FIRST_PUZZLES}>
            {t(`practice.${label}`)}
          </a>
        </>
      )}
    </div>
  );
}
