import account from "../../../locales/en/account.json";
import analysis from "../../../locales/en/analysis.json";
import app from "../../../locales/en/app.json";
import errors from "../../../locales/en/errors.json";
import game from "../../../locales/en/game.json";
import learn from "../../../locales/en/learn.json";
import lobby from "../../../locales/en/lobby.json";
import profile from "../../../locales/en/profile.json";
import rules from "../../../locales/en/rules.json";

export default {
  ...account,
  ...analysis,
  ...app,
  ...errors,
  ...game,
  ...learn,
  ...lobby,
  ...profile,
  ...rules,
};
