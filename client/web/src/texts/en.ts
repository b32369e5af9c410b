// The sentences of a first visit. Any other feature brings its own: see `withTexts`.

import analysis from "../../../locales/en/analysis.json";
import app from "../../../locales/en/app.json";
import calls from "../../../locales/en/calls.json";
import errors from "../../../locales/en/errors.json";
import game from "../../../locales/en/game.json";
import home from "../../../locales/en/home.json";
import lobby from "../../../locales/en/lobby.json";
import rules from "../../../locales/en/rules.json";

export default {
  ...analysis,
  ...app,
  ...calls,
  ...errors,
  ...game,
  ...home,
  ...lobby,
  ...rules,
};
