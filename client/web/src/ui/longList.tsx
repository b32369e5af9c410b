import { useContext, useState } from "preact/hooks";
import { t } from "../i18n";
import { me } from "../state/session";
import { RealNames } from "./users";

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
  const realNames = useContext(RealNames);
  const fits = (name: string | null) =>
    nameHas(name, typed) || nameHas(realNames.get(name ?? "") ?? null, typed);
  const found = typed ? items.filter((item) => namesOf(item).some(fits)) : items;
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
