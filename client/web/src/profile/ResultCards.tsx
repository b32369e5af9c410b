import type { Profile, Results, Rule } from "../protocol.generated";
import { ruleIds } from "../state/catalog";
import { StoneIcon } from "../ui/StoneIcon";
import { RatingChart } from "./RatingChart";
import { t } from "./texts";

export const describeResults = ({ wins, draws, losses }: Results) =>
  t("profile.record", { wins, draws, losses });

/** A card for each rule that the user has played, and one for the computer. */
export function ResultCards({ profile }: { profile: Profile }) {
  const levels = Object.entries(profile.against_computer);
  return (
    <>
      {ruleIds()
        .filter((rule) => profile.results[rule])
        .map((rule) => (
          <section key={rule} class="card score">
            <Rated profile={profile} rule={rule} slow={false} />
            {profile.slow_ratings[rule] && <Rated profile={profile} rule={rule} slow />}
            <p class="detail">{t("profile.allGames")}</p>
            <div class="ratings">
              {(["black", "white"] as const).map((color) => (
                <div key={color}>
                  <span>
                    <StoneIcon color={color} /> {t(`profile.as.${color}`)}
                  </span>
                  <span class="detail">
                    {describeResults(profile.results[rule]?.[color] ?? { wins: 0, draws: 0, losses: 0 })}
                  </span>
                </div>
              ))}
            </div>
          </section>
        ))}
      {levels.length > 0 && (
        <section class="card">
          <h2>{t("computer.records")}</h2>
          <div class="ratings">
            {levels.map(([level, results]) => (
              <div key={level}>
                {t("computer.level", { level })}
                <span class="detail">{describeResults(results)}</span>
              </div>
            ))}
          </div>
        </section>
      )}
    </>
  );
}

/** A heading, with the user's live or slow rating if they have one. */
function Rated({ profile, rule, slow }: { profile: Profile; rule: Rule; slow: boolean }) {
  const rating = (slow ? profile.slow_ratings : profile.ratings)[rule];
  return (
    <>
      <div class="heading">
        {slow ? <h3>{t("profile.slow")}</h3> : <h2>{t(`rule.${rule}`)}</h2>}
        {rating && (
          <a class="rating" href={`/leaderboard/${rule}${slow ? "?slow" : ""}`}>
            {`${rating.rating}${rating.provisional ? "?" : ""}`}
          </a>
        )}
      </div>
      {rating && <RatingChart name={profile.name} rule={rule} slow={slow} />}
      {rating && <p>{t("profile.ratedRecord", { results: describeResults(rating) })}</p>}
    </>
  );
}
