import { language } from "../../i18n";
import type { TournamentView } from "../../protocol.generated";
import { UserLink } from "../../ui/users";
import { tournamentPath } from "../api";
import { Openings } from "../Openings";
import { isSlow } from "../slow";
import { t, wordFor } from "../texts";
import { formatSeconds } from "../words";

/** The terms of play, each in a sentence, so that nobody learns one by losing. */
function termsOf(view: TournamentView): string[] {
  const { pause, rounds, computer, over_the_board: isReal } = view;
  const time = (seconds: number) => ({ time: formatSeconds(seconds, language.value) });
  const format = view.format === "swiss" ? "swiss" : "round_robin";
  if (isSlow(view)) {
    return [
      t("tournament.terms.slow"),
      t(`ruleHint.${view.settings.rule}`),
      t("tournament.terms.slowWait"),
      t(view.undo ? "tournament.terms.slowUndo" : "tournament.terms.slowNoUndo"),
      t("tournament.terms.slowLeaving"),
    ];
  }
  return [
    `${wordFor("plan.formatHint", view.format)} ${rounds ? t("tournament.terms.rounds", { rounds }) : ""}`,
    t(`ruleHint.${view.settings.rule}`),
    pause === null ? t("tournament.terms.byHand") : t("tournament.terms.pause", time(pause)),
    isReal ? t("tournament.terms.realBoards") : t("tournament.terms.wait", time(view.wait)),
    isReal ? "" : t(view.undo ? "tournament.terms.undo" : "tournament.terms.noUndo"),
    t(computer ? "tournament.terms.computer" : `tournament.terms.bye.${format}`),
    t(`tournament.terms.leaving.${format}`),
  ].filter(Boolean);
}

export function About({ view }: { view: TournamentView }) {
  const file = (part: string) => `/api/v1${tournamentPath(view.id, part)}`;
  return (
    <section class="card about">
      <h2>{t("tournament.about")}</h2>
      {view.description && (
        <p class="description" dir="auto">
          {view.description}
        </p>
      )}
      <p class="online">
        <span class="detail">{t("tournament.directors")}</span>
        {[view.director, ...view.helpers].map((user) => (
          <UserLink key={user.id} user={user} />
        ))}
      </p>
      <ul class="detail">
        {termsOf(view).map((term) => (
          <li key={term}>{term}</li>
        ))}
      </ul>
      {view.openings.length > 0 && (
        <>
          <p class="detail">
            {t(view.openings.length > 1 ? "tournament.terms.openings" : "tournament.terms.opening")}
          </p>
          <Openings openings={view.openings} size={view.settings.size} />
        </>
      )}
      {view.round > 0 && (
        <div class="buttons">
          <a class="button" href={file("standings.csv")} download={`${view.name}.csv`}>
            {t("tournament.csv")}
          </a>
          {!view.over_the_board && (
            <a class="button" href={file("record")} download={`${view.name}.sgf`}>
              {t("tournament.sgf")}
            </a>
          )}
        </div>
      )}
    </section>
  );
}
