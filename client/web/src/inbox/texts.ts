import english from "../../../locales/en/inbox.json";
import chinese from "../../../locales/zh-CN/inbox.json";
import { withTexts } from "../i18n";

export const { t, hasText } = withTexts(english, chinese);
