import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useAttempt } from "../../ui/attempt";
import { ErrorMessage } from "../../ui/ErrorMessage";

interface Props<Key extends string> {
  /** As it was last loaded. It must be loaded again after a save. */
  settings: Record<Key, boolean>;
  name: Key;
  save(value: boolean): Promise<unknown>;
  children: ComponentChildren;
}

/** A box that is saved as it is ticked. If that fails it goes back, and says why. */
export function SavedCheckbox<Key extends string>({ settings, name, save, children }: Props<Key>) {
  const { attempt, isBusy, error } = useAttempt();
  const [wanted, setWanted] = useState<boolean>();
  // biome-ignore lint/correctness/useExhaustiveDependencies: the tick gives way to what is loaded after the save
  useEffect(() => void (isBusy || setWanted(undefined)), [settings, error]);
  const isChecked = wanted ?? settings[name];

  function toggle(event: Event): void {
    if (isBusy) event.preventDefault();
    else {
      setWanted(!isChecked);
      attempt(() => save(!isChecked));
    }
  }

  return (
    <div aria-busy={isBusy}>
      <label class="checkbox">
        <input type="checkbox" checked={isChecked} onClick={toggle} />
        <span>{children}</span>
      </label>
      <ErrorMessage error={error} />
    </div>
  );
}
