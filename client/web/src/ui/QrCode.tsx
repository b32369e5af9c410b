import { encode } from "uqr";
import { t } from "../i18n";

export function QrCode({ text }: { text: string }) {
  const { data, size } = encode(text, { border: 4 });
  const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={t("invite.qr")}>
      <rect width={size} height={size} fill="#fff" />
      <path d={squares.join("")} shape-rendering="crispEdges" />
    </svg>
  );
}
