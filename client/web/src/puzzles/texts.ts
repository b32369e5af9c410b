import english from "../../../locales/en/puzzles.json";
import chinese from "../../../locales/zh-CN/puzzles.json";
import { withTexts } from "../i18n";

export const { t, hasText, wordFor } = withTexts(english, chinese);
