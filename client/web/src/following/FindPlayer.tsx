import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import { ErrorMessage } from "../ui/ErrorMessage";
import { useFresh, useThrottled } from "../ui/fresh";
import { useQueryValue } from "../ui/query";
import { api, useStatusStamp } from "./api";
import { PlayerRows } from "./PlayerRows";
import { t } from "./texts";

const TYPING_REST = 250;
const LONGEST_PREFIX = 64;

export function FindPlayer() {
  const [inAddress = "", setInAddress] = useQueryValue("find");
  const [typed, setTyped] = useState(inAddress.slice(0, LONGEST_PREFIX));
  const prefix = useThrottled(typed.trim(), TYPING_REST);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the address follows the field, and not the reverse
  useEffect(() => void (prefix === inAddress || setInAddress(prefix)), [prefix]);
  // One `load` for every prefix, so that the last results stay on screen until the next arrive.
  const wanted = useRef(prefix);
  wanted.current = prefix;
  const { value, error } = useFresh(
    useCallback(async () => (wanted.current ? api.find(wanted.current) : null), []),
    `${prefix} ${useStatusStamp()}`,
  );
  const found = prefix ? value : null;
  const count = found?.items.length;
  return (
    <search class="stack">
      <label>
        {t("app.findPlayer")}
        <input
          type="search"
          placeholder={t("following.startOfName")}
          maxLength={LONGEST_PREFIX}
          autoComplete="off"
          autoCapitalize="none"
          spellcheck={false}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </label>
      <p class="hint" role="status">
        {count === 0 && t("following.noneFound")}
        {!!count && t(found?.more ? "following.foundFirst" : "following.found", { count })}
      </p>
      <ErrorMessage error={error} />
      {found && <PlayerRows players={found.items} />}
    </search>
  );
}
