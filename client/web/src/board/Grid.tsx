import { columnName, starPoints } from "./geometry";

/** What never changes on a board: lines, coordinates, and the stones' gradients. */
export function Grid({ size, coordinates }: { size: number; coordinates: boolean }) {
  const last = size - 1;
  const lines = Array.from({ length: size }, (_, index) => index);
  return (
    <>
      <defs>
        <radialGradient id="black" cx="0.36" cy="0.3" r="0.7">
          <stop offset="0" stop-color="#6b6d72" />
          <stop offset="0.45" stop-color="#26272b" />
          <stop offset="1" stop-color="#09090b" />
        </radialGradient>
        <radialGradient id="white" cx="0.36" cy="0.3" r="0.8">
          <stop offset="0" stop-color="#fff" />
          <stop offset="0.55" stop-color="#f1efe9" />
          <stop offset="1" stop-color="#bdb9ae" />
        </radialGradient>
        <radialGradient id="shadow">
          <stop offset="0.7" stop-color="#321c00" stop-opacity="0.55" />
          <stop offset="1" stop-color="#321c00" stop-opacity="0" />
        </radialGradient>
      </defs>
      <path class="grid" d={lines.map((index) => `M0 ${index}H${last}M${index} 0V${last}`).join("")} />
      <rect class="grid edge" width={last} height={last} />
      {starPoints(size).map(([x, y]) => (
        <circle key={`${x},${y}`} class="star" cx={x} cy={y} r="0.1" />
      ))}
      {coordinates &&
        lines.map((index) => (
          <g key={index} class="coordinates">
            <text x={index} y={last + 0.85}>
              {columnName(index)}
            </text>
            <text x={-0.76} y={index + 0.11}>
              {size - index}
            </text>
          </g>
        ))}
    </>
  );
}
