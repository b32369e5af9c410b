import english from "../../../../locales/en/sets.json";
import chinese from "../../../../locales/zh-CN/sets.json";
import { withTexts } from "../../i18n";

export const { t, hasText, wordFor } = withTexts(english, chinese);
