import english from "../../../locales/en/following.json";
import chinese from "../../../locales/zh-CN/following.json";
import { withTexts } from "../i18n";

export const { t, wordFor } = withTexts(english, chinese);
