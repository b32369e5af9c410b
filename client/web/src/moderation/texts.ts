import english from "../../../locales/en/moderation.json";
import chinese from "../../../locales/zh-CN/moderation.json";
import { withTexts } from "../i18n";

export const { t, hasText, wordFor } = withTexts(english, chinese);
