import { useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { describeClock, describeSettings } from "../game/describe";
import { hasText, type Key, t } from "../i18n";
import { computerIn } from "../lobby/ComputerSelect";
import { OwnSeeks } from "../lobby/SeekList";
import { seekRequest } from "../lobby/savedForm";
import { askForGame } from "../lobby/start";
import type { SeekRequest, SeekView, SettingsOutput } from "../protocol.generated";
import { showError } from "../state/notices";
import { savedPlace, savePlace } from "../state/place";
import { Challenge, CustomFields } from "./Custom";
import { isEarlier } from "./EarlierSeeks";
import { Exhibition } from "./Exhibition";
import { Footnote } from "./Footnote";
import { Icon, Stones } from "./Icon";
import { chosenSettings, hasComputer, otherPresets, presetRequest, seeksFor } from "./offers";
import { Tile } from "./Tile";
import "./tiles.css";

type Kind = "anyone" | "link" | "self" | "user" | "computer";

/** The tiles start a game with the saved settings. "Custom" unfolds those settings above them. */
export function NewGame() {
  const { route, query } = useLocation();
  const [isCustom, setCustom] = useState(!!query.challenge || savedPlace().draft === true);
  const presets = isCustom ? [] : otherPresets();
  const settings = chosenSettings();
  const onTiles = [settings, ...presets.map((preset) => preset.settings)].flatMap(
    (game) => seeksFor(game).own ?? [],
  );
  const isListed = (seek: SeekView) => !onTiles.includes(seek) && !isEarlier(seek);

  function toggle(): void {
    savePlace({ draft: !isCustom });
    setCustom(!isCustom);
  }

  function start(request: Omit<SeekRequest, "id">): void {
    askForGame(request).then(
      (reply) => reply && request.opponent?.kind === "link" && route(`/invite/${reply.seek}`),
      showError,
    );
  }

  function onSubmit(event: SubmitEvent): void {
    event.preventDefault();
    const kind = (event.submitter as HTMLButtonElement).value as Kind;
    const name = String(new FormData(event.target as HTMLFormElement).get("opponent")).trim();
    start(
      seekRequest(kind === "computer" ? computerIn("level") : kind === "user" ? { kind, name } : { kind }),
    );
  }

  const computer = computerIn("level");
  return (
    <section class="new-game" aria-labelledby="new-game">
      <form onSubmit={onSubmit}>
        <div class="heading">
          <h1 id="new-game">{t("home.title")}</h1>
          <button type="button" class="custom" aria-expanded={isCustom} onClick={toggle}>
            <Icon name="custom" />
            {t("settings.custom")}
          </button>
        </div>
        {/* Someone who came by a link to challenge a player finds that first. */}
        {query.challenge && <Challenge name={query.challenge} />}
        {query.challenge && <OwnSeeks where={isListed} />}
        {isCustom && <CustomFields />}
        <Tile kind="main" value="anyone" title={t("lobby.find")} art={<Stones />} {...seeksFor(settings)}>
          {describeSettings(settings)}
        </Tile>
        <div class="starts">
          {hasComputer() && (
            <Tile value="computer" title={t("computer.play")} art={<Icon name="computer" />}>
              {computer.engine ?? t("computer.level", { level: computer.level ?? "" })}
            </Tile>
          )}
          <Tile value="link" title={t("lobby.invite")} art={<Icon name="link" />}>
            {t("home.forFriend")}
          </Tile>
          <Tile value="self" title={t("lobby.self")} art={<Icon name="self" />}>
            {t("home.takeTurns")}
          </Tile>
        </div>
        {presets.length > 0 && (
          <fieldset class="starts">
            <legend>{t("home.otherGames")}</legend>
            {presets.map(({ id, settings }) => (
              <Tile
                key={id}
                kind="preset"
                title={t(`preset.${id}` as Key)}
                onClick={() => start(presetRequest(settings))}
                {...seeksFor(settings)}
              >
                {describePreset(id, settings)}
              </Tile>
            ))}
          </fieldset>
        )}
        {isCustom && !query.challenge && <Challenge />}
        {isCustom && hasComputer() && <Exhibition />}
      </form>
      <Footnote onTiles={onTiles} isCustom={isCustom} start={start} />
      {!query.challenge && <OwnSeeks where={isListed} />}
    </section>
  );
}

function describePreset(id: string, { rule, clock, rated }: SettingsOutput): string {
  const hint = `presetHint.${id}`;
  const terms = `${describeClock(clock)} · ${t(rated ? "settings.rated" : "settings.casual")}`;
  return `${t(hasText(hint) ? hint : `rule.${rule}`)}\n${terms}`;
}
