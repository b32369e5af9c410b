import { useEffect } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { t } from "../i18n";
import { me } from "../state/session";
import { dialogs } from "./open";
import type { Subject } from "./ReportForm";

/** For a name or a game. A link that ends in `?report`, as the desktop client's do, presses it. */
export function ReportButton({ subject, isPlain }: { subject: Subject; isPlain?: boolean }) {
  const { query, path, route } = useLocation();
  const open = async () => (await dialogs()).report(subject);
  const isAsked = "report" in query && !!me.value;
  // biome-ignore lint/correctness/useExhaustiveDependencies: it acts once, on arrival
  useEffect(() => {
    if (!isAsked) return;
    route(path, true);
    open();
  }, [isAsked]);
  return (
    <button type="button" class={isPlain ? "plain link" : undefined} onClick={open}>
      {t(`report.${subject.kind}`)}
    </button>
  );
}
