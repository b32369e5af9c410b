import english from "../../../locales/en/evidence.json";
import chinese from "../../../locales/zh-CN/evidence.json";
import { withTexts } from "../i18n";

export const { t } = withTexts(english, chinese);
