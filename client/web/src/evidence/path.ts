/** The screen of evidence about a player, in one tournament or on the whole site. */
export const evidencePath = (name: string, tournament?: string) =>
  `/evidence/${encodeURIComponent(name)}${tournament ? `?${new URLSearchParams({ tournament })}` : ""}`;
