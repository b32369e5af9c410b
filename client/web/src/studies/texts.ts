import english from "../../../locales/en/studies.json";
import chinese from "../../../locales/zh-CN/studies.json";
import { withTexts } from "../i18n";

export const { t, wordFor } = withTexts(english, chinese);
