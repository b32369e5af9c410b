import english from "../../../locales/en/tournaments.json";
import chinese from "../../../locales/zh-CN/tournaments.json";
import { withTexts } from "../i18n";

export const { t, hasText, wordFor } = withTexts(english, chinese);
