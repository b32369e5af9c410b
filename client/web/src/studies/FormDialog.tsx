import type { ComponentChildren } from "preact";
import { FileError } from "../analysis/FileError";
import { useAttempt } from "../ui/attempt";
import { Dialog } from "../ui/Dialog";

interface Props {
  title: string;
  /** The label of the button that submits. */
  action: string;
  submit(): Promise<unknown>;
  onClose(): void;
  children: ComponentChildren;
  /** What else can be done here. */
  below?: ComponentChildren;
}

/** A dialog that sends one request. If that fails, it stays open with what was typed. */
export function FormDialog({ title, action, submit, onClose, children, below }: Props) {
  const { onSubmit, isBusy, error } = useAttempt();
  return (
    <Dialog title={title} onClose={onClose}>
      <form class="stack" onSubmit={onSubmit(submit)}>
        {children}
        <FileError error={error} />
        <button type="submit" class="primary" aria-disabled={isBusy}>
          {action}
        </button>
      </form>
      {below}
    </Dialog>
  );
}
