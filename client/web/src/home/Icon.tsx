const PATHS = {
  custom: "M4 7h9m4 0h3M4 17h3m4 0h9M13 4.5v5h4v-5zM7 14.5v5h4v-5z",
  computer: "M6 8h12a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2v-7a2 2 0 0 1 2-2zm6 0V4m-3 8v2m6-2v2",
  link: "M9 15l6-6m-4-3l1-1a4.9 4.9 0 0 1 7 7l-1 1m-5 5l-1 1a4.9 4.9 0 0 1-7-7l1-1",
  self: "M5 8a3 3 0 1 0 6 0a3 3 0 1 0-6 0m9 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0M3 19a5 5 0 0 1 10 0m2-4.6a5 5 0 0 1 7 4.6",
};

export function Icon({ name }: { name: keyof typeof PATHS }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

/** A corner of a board, with five in a row. */
export function Stones() {
  const lines = [0, 1, 2, 3, 4, 5, 6].map((at) => `M${at} -1v6M-1 ${at}h8`).join("");
  return (
    <svg class="stones" viewBox="-0.7 -0.7 7.4 5.4" aria-hidden="true">
      <path d={lines} />
      {[0, 1, 2, 3, 4].map((step) => (
        <circle key={step} cx={step + 2} cy={4 - step} r="0.45" />
      ))}
      {["32", "43", "53", "41"].map(([x, y]) => (
        <circle key={`${x}${y}`} class="other" cx={x} cy={y} r="0.45" />
      ))}
    </svg>
  );
}
