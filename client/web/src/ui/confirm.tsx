import { t } from "../i18n";
import { Dialog, showDialog } from "./Dialog";

interface Question {
  question: string;
  /** What would be lost. */
  detail?: string;
  /** The label of the button that goes ahead. It names the action, and is never just "OK". */
  action: string;
}

/** Ask before something that cannot be taken back. Escape, Cancel and Back all answer false. */
export async function confirm({ question, detail, action }: Question): Promise<boolean> {
  const answer = await showDialog<true>((close) => (
    <Dialog title={question} onClose={close}>
      {detail && <p>{detail}</p>}
      <div class="buttons">
        <button type="button" onClick={() => close()}>
          {t("confirm.cancel")}
        </button>
        <button type="button" class="danger" onClick={() => close(true)}>
          {action}
        </button>
      </div>
    </Dialog>
  ));
  return answer ?? false;
}
