import english from "../../../locales/en/account.json";
import chinese from "../../../locales/zh-CN/account.json";
import { withTexts } from "../i18n";

export const { t } = withTexts(english, chinese);
