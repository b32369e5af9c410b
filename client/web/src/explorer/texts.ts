import english from "../../../locales/en/explorer.json";
import chinese from "../../../locales/zh-CN/explorer.json";
import { withTexts } from "../i18n";

export const { t, wordFor } = withTexts(english, chinese);
