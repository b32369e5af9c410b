// A slow tournament is a round robin with days a move, whose games all start at once.

import { paceOf } from "../game/describe";
import type { TournamentSummary } from "../protocol.generated";

export const isSlow = ({ settings }: Pick<TournamentSummary, "settings">) => paceOf(settings) === "slow";
