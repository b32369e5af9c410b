import english from "../../../../locales/en/homework.json";
import chinese from "../../../../locales/zh-CN/homework.json";
import { withTexts } from "../../i18n";

export const { t } = withTexts(english, chinese);
