import { useState } from "preact/hooks";
import { t } from "../i18n";
import { me } from "../state/session";

const AT_ONCE = 50;
const SEARCHED_FROM = 20;

const plain = (text: string) => text.normalize("NFKC").trim().toLowerCase();

export const nameHas = (name: string | null, typed: string) =>
  name !== null && plain(name).includes(plain(typed));

/** A list of up to a thousand, cut to what a page can keep current. The user's own item is always in it. */
export function useLongList<T>(items: T[], namesOf: (item: T) => (string | null)[], atOnce = AT_ONCE) {
  const [typed, setTyped] = useState("");
  const [count, setCount] = useState(atOnce);
  const own = me.value?.name ?? "";
  const found = typed ? items.filter((item) => namesOf(item).some((name) => nameHas(name, typed))) : items;
  return {
    shown: found.filter((item, index) => index < count || namesOf(item).includes(own)),
    finder: (items.length >= SEARCHED_FROM || typed !== "") && (
      <input
        type="search"
        aria-label={t("app.findPlayer")}
        placeholder={t("app.findPlayer")}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
    ),
    more:
      found.length > count ? (
        <button type="button" class="more" onClick={() => setCount(2 * count)}>
          {t("app.more")}
        </button>
      ) : (
        typed !== "" && found.length === 0 && <p class="empty">{t("app.nobodyFound")}</p>
      ),
  };
}
