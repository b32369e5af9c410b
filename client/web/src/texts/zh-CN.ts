// The sentences of a first visit. Any other feature brings its own: see `withTexts`.

import analysis from "../../../locales/zh-CN/analysis.json";
import app from "../../../locales/zh-CN/app.json";
import calls from "../../../locales/zh-CN/calls.json";
import errors from "../../../locales/zh-CN/errors.json";
import game from "../../../locales/zh-CN/game.json";
import home from "../../../locales/zh-CN/home.json";
import lobby from "../../../locales/zh-CN/lobby.json";
import rules from "../../../locales/zh-CN/rules.json";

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
