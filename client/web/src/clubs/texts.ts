import english from "../../../locales/en/clubs.json";
import chinese from "../../../locales/zh-CN/clubs.json";
import { withTexts } from "../i18n";

export const { t, hasText, wordFor } = withTexts(english, chinese);
