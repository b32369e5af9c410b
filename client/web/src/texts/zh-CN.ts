import account from "../../../locales/zh-CN/account.json";
import analysis from "../../../locales/zh-CN/analysis.json";
import app from "../../../locales/zh-CN/app.json";
import errors from "../../../locales/zh-CN/errors.json";
import game from "../../../locales/zh-CN/game.json";
import learn from "../../../locales/zh-CN/learn.json";
import lobby from "../../../locales/zh-CN/lobby.json";
import profile from "../../../locales/zh-CN/profile.json";
import rules from "../../../locales/zh-CN/rules.json";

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
