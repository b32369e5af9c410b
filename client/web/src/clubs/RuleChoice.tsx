import type { Rule } from "../protocol.generated";
import { ruleIds } from "../state/catalog";
import { useQueryValue } from "../ui/query";
import { t } from "./texts";

/** Each rule has ratings of its own. */
export function useRuleChoice(usual: Rule) {
  const [chosen, choose] = useQueryValue("rule");
  const rule = ruleIds().find((known) => known === chosen) ?? usual;
  const chooser = (
    <label class="checkbox">
      {t("club.ratingsUnder")}
      <select value={rule} onChange={(event) => choose(event.currentTarget.value)}>
        {ruleIds().map((rule) => (
          <option key={rule} value={rule}>
            {t(`rule.${rule}`)}
          </option>
        ))}
      </select>
    </label>
  );
  return { rule, chooser };
}
