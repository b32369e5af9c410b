import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";
import { loadCode } from "../net/code";
import { useTitle } from "../ui/hooks";
import { Placeholder } from "../ui/loading";

/** A screen, or a part of one, whose code is downloaded when it is first shown. */
export function onDemand<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  Meanwhile: ComponentType<{ error: unknown }> = Loading,
) {
  const loaded = signal<ComponentType<Props> | undefined>(undefined);
  return function OnDemand(props: Props) {
    const [error, setError] = useState<unknown>();
    useEffect(() => {
      if (loaded.peek()) return;
      const left = new AbortController();
      loadCode(load(), setError, left.signal).then((screen) => {
        loaded.value = screen;
      });
      return () => left.abort();
    }, []);
    const Screen = loaded.value;
    return Screen ? <Screen {...props} /> : <Meanwhile error={error} />;
  };
}

function Loading({ error }: { error: unknown }) {
  useTitle();
  return <Placeholder error={error} />;
}
