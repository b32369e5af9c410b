import { useLocation } from "preact-iso/router";

interface Props<Part> {
  label: string;
  parts: readonly Part[];
  current: Part;
  nameOf(part: Part): string;
}

/** Links to a page's parts. A part is in the query, since a new path would scroll to the top. */
export function PartTabs<Part extends string>({ label, parts, current, nameOf }: Props<Part>) {
  const { path, query } = useLocation();
  // The rest of the query stays, such as the code in a shared link.
  const { show: _, ...rest } = query;
  return (
    <nav class="tabs" aria-label={label}>
      {parts.map((show) => (
        <a
          key={show}
          href={`${path}?${new URLSearchParams({ show, ...rest })}`}
          aria-current={show === current ? "page" : undefined}
        >
          {nameOf(show)}
        </a>
      ))}
    </nav>
  );
}
