import english from "../../../locales/en/learn.json";
import chinese from "../../../locales/zh-CN/learn.json";
import { withTexts } from "../i18n";

export const { t, hasText } = withTexts(english, chinese);
export type Key = Parameters<typeof t>[0];
