import { type Exercise, isSolved } from "./course";
import { type Key, t } from "./texts";

export function Progress({ course }: { course: Exercise[] }) {
  const solved = course.filter(isSolved).length;
  return (
    <div class="course-progress detail">
      {t("practice.progress", { solved, count: course.length })}
      <span class="marks">
        {course.map((exercise) => (
          <span key={exercise.name} class={isSolved(exercise) ? "done" : undefined} />
        ))}
      </span>
    </div>
  );
}

/** The positions that end one lesson. */
export function ExerciseLinks({ exercises }: { exercises: Exercise[] }) {
  if (exercises.length === 0) return null;
  return (
    <p class="exercises">
      {t("practice.try")}
      {exercises.map((exercise) => {
        const { name, lesson, number, path } = exercise;
        const label = t("practice.positionOf", { lesson: t(`lesson.${lesson}` as Key), number });
        return (
          <a
            key={name}
            class={isSolved(exercise) ? "button done" : "button"}
            href={path}
            aria-label={isSolved(exercise) ? `${label}, ${t("practice.done")}` : label}
          >
            {t("practice.position", { number })}
            {isSolved(exercise) && " ✓"}
          </a>
        );
      })}
    </p>
  );
}
