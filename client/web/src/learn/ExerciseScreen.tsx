import { useState } from "preact/hooks";
import { Failure } from "../net/failure";
import { FIRST_PUZZLES } from "../puzzles/choices";
import { NeedsPuzzles } from "../puzzles/Frame";
import { Solver } from "../puzzles/Solver";
import { useTitle } from "../ui/hooks";
import { Placeholder } from "../ui/loading";
import { isSolved, useCourse } from "./course";
import diagrams from "./diagrams.json";
import { type Lesson, LessonDiagram } from "./LessonDiagram";
import { Progress } from "./Progress";
import { hasText, type Key, t } from "./texts";
import "./learn.css";

/** These teach the foul modes in which a game marks nothing. */
const WITHOUT_CROSSES = ["foulLoses", "foulClaimed"];

/** One of a lesson's positions to play, with the lesson beside it. */
export function ExerciseScreen({ name }: { name: string }) {
  return <NeedsPuzzles>{() => <Exercise name={name} />}</NeedsPuzzles>;
}

function Exercise({ name }: { name: string }) {
  const [changes, setChanges] = useState(0);
  const { value: course, error } = useCourse(changes);
  const exercise = course?.find((known) => known.name === name);
  const lessonName = exercise && t(`lesson.${exercise.lesson}` as Key);
  const title = lessonName && t("practice.positionOf", { lesson: lessonName, number: exercise.number });
  useTitle(title);
  if (!course || !exercise) return <Placeholder error={course ? new Failure("not_found") : error} />;

  const { lesson, topic, puzzle } = exercise;
  const next = course[course.indexOf(exercise) + 1];
  const prompt = `prompt.${name}`;
  const lessons: Record<string, Lesson> = diagrams[topic];
  const hasWonByFours = lesson === "byFours" && isSolved(exercise);
  const explanation = (
    <article class="lesson">
      <LessonDiagram lesson={lessons[lesson] ?? {}} />
      <div>
        <h2>{lessonName}</h2>
        <p>{t(`lessonText.${lesson}` as Key)}</p>
      </div>
    </article>
  );
  return (
    <Solver
      key={name}
      puzzle={puzzle}
      heading={<p class="detail">{title}</p>}
      prompt={hasText(prompt) ? t(prompt) : undefined}
      crosses={WITHOUT_CROSSES.includes(lesson) ? "never" : "always"}
      next={{ label: t(next ? "practice.next" : "practice.toPuzzles"), href: next?.path ?? FIRST_PUZZLES }}
      onChange={({ solved }) => solved && setChanges((count) => count + 1)}
      side={
        <>
          <Progress course={course} />
          {explanation}
          <a href={`/learn/${topic}#${lesson}`}>{t("practice.back")}</a>
        </>
      }
      note={
        <>
          {hasWonByFours && (
            <p class="offer">
              {t("practice.firstWin")} <a href={FIRST_PUZZLES}>{t("practice.toPuzzles")}</a>
            </p>
          )}
          {explanation}
        </>
      }
    />
  );
}
