import english from "../../../locales/en/tournaments.json";
import chinese from "../../../locales/zh-CN/tournaments.json";
import { withTexts } from "../i18n";

export const { t, hasText } = withTexts(english, chinese);

/** For a word of the server's, whose set may grow. One that this page does not know is shown as it is. */
export function wordFor(prefix: string, word: string, values?: Record<string, string | number>): string {
  const key = `${prefix}.${word}`;
  return hasText(key) ? t(key, values) : word;
}
