import english from "../../../locales/en/profile.json";
import chinese from "../../../locales/zh-CN/profile.json";
import { withTexts } from "../i18n";

export const { t, wordFor } = withTexts(english, chinese);
