import { call, withBody } from "../net/rest";
import type { Evidence } from "../protocol.generated";

const at = (name: string) => `/users/${encodeURIComponent(name)}/evidence`;

export const api = {
  show: (name: string, tournament?: string) =>
    call<Evidence>(tournament ? `${at(name)}?${new URLSearchParams({ tournament })}` : at(name)),
  ask: (name: string, tournament?: string, rule?: string) =>
    withBody("POST")<Evidence>(at(name), { tournament, rule }),
};
