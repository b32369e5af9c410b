import { useEffect, useState } from "preact/hooks";
import { Diagram } from "../board/Drawing";
import { stonesOf } from "../board/stones";
import { t } from "../i18n";
import { ExhibitionButton } from "./Exhibition";
import { hasComputer } from "./offers";
import sample from "./sample.json";

// It is over within five seconds, so it needs no button to stop it.
const PER_STONE = 200;
const STONES = stonesOf(sample.moves.split(" "));

/** A short game, laid out once. The board is empty until it `isKnown` that nobody is playing. */
export function SampleGame({ isKnown }: { isKnown: boolean }) {
  const [count, setCount] = useState(matchMedia("(prefers-reduced-motion)").matches ? STONES.length : 0);
  const isOver = count === STONES.length;
  useEffect(() => {
    if (!isKnown || isOver) return;
    const timer = setTimeout(() => setCount(count + 1), PER_STONE);
    return () => clearTimeout(timer);
  }, [isKnown, isOver, count]);
  return (
    <>
      <h2>{t(isKnown ? "home.sample" : "app.loading")}</h2>
      <div class="featured">
        <Diagram
          size={sample.size}
          stones={isKnown ? STONES.slice(0, count) : []}
          winningLine={isKnown && isOver ? sample.five.split(" ") : []}
        />
        <div class="caption">
          {isKnown && <p class="detail">{t("home.sampleMeans")}</p>}
          {isKnown &&
            (hasComputer() ? (
              <ExhibitionButton label={t("home.watchComputers")} />
            ) : (
              <a class="button" href="/learn/shapes">
                {t("home.learnShapes")}
              </a>
            ))}
        </div>
      </div>
    </>
  );
}
