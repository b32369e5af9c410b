import { render } from "preact";
import { t } from "../i18n";
import { Dialog } from "./Dialog";

interface Question {
  question: string;
  /** What would be lost. */
  detail?: string;
  /** The label of the button that goes ahead. It names the action, and is never just "OK". */
  action: string;
}

/** Ask before something that cannot be taken back. Escape, Cancel and Back all answer false. */
export function confirm({ question, detail, action }: Question): Promise<boolean> {
  const host = document.body.appendChild(document.createElement("div"));
  return new Promise((resolve) => {
    function answer(isConfirmed: boolean): void {
      removeEventListener("popstate", cancel);
      render(null, host);
      host.remove();
      resolve(isConfirmed);
    }
    const cancel = () => answer(false);
    addEventListener("popstate", cancel);
    render(
      <Dialog title={question} onClose={cancel}>
        {detail && <p>{detail}</p>}
        <div class="buttons">
          <button type="button" onClick={cancel}>
            {t("confirm.cancel")}
          </button>
          <button type="button" class="danger" onClick={() => answer(true)}>
            {action}
          </button>
        </div>
      </Dialog>,
      host,
    );
  });
}
