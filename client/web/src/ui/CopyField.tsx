import { useRef, useState } from "preact/hooks";
import { t } from "../i18n";

export function CopyField({ label, text }: { label: string; text: string }) {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState("");

  async function copy(): Promise<void> {
    field.current?.select();
    // The clipboard API is missing on plain http, as when a laptop serves a local network, and a
    // browser may refuse it. If the older way fails too, the text is left selected for the user to copy.
    try {
      await navigator.clipboard.writeText(text);
      setCopied(text);
    } catch {
      if (document.execCommand("copy")) setCopied(text);
    }
  }

  return (
    <div class="with-button">
      <input ref={field} readOnly aria-label={label} value={text} />
      <button type="button" class="primary" onClick={copy}>
        {t(copied === text ? "invite.copied" : "invite.copy")}
      </button>
    </div>
  );
}
