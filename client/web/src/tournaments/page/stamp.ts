import type { TournamentView } from "../../protocol.generated";
import { useThrottled } from "../../ui/fresh";

const REST_PER_PLAYER = 20;

/** For loading again what is not pushed. A large tournament changes all the time and has many readers. */
export const useStamp = (view: TournamentView) =>
  useThrottled(view.version, Math.max(200, REST_PER_PLAYER * view.player_count));
