import english from "../../../locales/en/engine.json";
import chinese from "../../../locales/zh-CN/engine.json";
import { withTexts } from "../i18n";

export const { t } = withTexts(english, chinese);
