// The form's values, and the way from a tournament to them and back.

import { liveClock } from "../../game/describe";
import { completeForm, constrain, type Form, settingsOf } from "../../lobby/form";
import type { SettingsOutput, TournamentCatalog, TournamentView } from "../../protocol.generated";
import type { Catalog } from "../../state/catalog";
import type { Changes } from "../api";
import { namesIn } from "../names";

type AsSent =
  | "name"
  | "description"
  | "format"
  | "pause"
  | "wait"
  | "entry"
  | "players"
  | "late_entry"
  | "openings"
  | "tiebreaks"
  | "undo"
  | "computer"
  | "computer_level"
  | "over_the_board"
  | "chat"
  | "club";

export interface Draft extends Required<Pick<Changes, AsSent>> {
  game: Form;
  rounds: number;
  cycles: 1 | 2;
  /** As a `datetime-local` field has it, or null if the director starts. */
  starts_at: string | null;
  guests: boolean;
  invited: string;
  helpers: string;
}

export const defaultTiebreaks = ({ formats }: TournamentCatalog, format: string) =>
  formats.find(({ id }) => id === format)?.tiebreaks ?? [];

export function newDraft(games: Catalog, events: TournamentCatalog): Draft {
  return {
    name: "",
    description: "",
    format: "swiss",
    rounds: 5,
    cycles: 1,
    game: completeForm(games, {}),
    starts_at: null,
    pause: null,
    wait: 60,
    entry: "open",
    invited: "",
    players: "both",
    guests: true,
    late_entry: true,
    helpers: "",
    openings: [],
    tiebreaks: defaultTiebreaks(events, "swiss"),
    undo: false,
    computer: false,
    computer_level: null,
    over_the_board: false,
    chat: true,
    club: null,
  };
}

/** An instant as a `datetime-local` field wants it. */
export const localTime = (at: number) =>
  new Date(at - new Date(at).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);

function formOf(games: Catalog, settings: SettingsOutput): Form {
  const { rule, opening, fouls, size, rated } = settings;
  const clock = liveClock(settings.clock);
  const preset = games.presets.find(
    (one) => one.rule === rule && one.opening === opening && one.fouls === fouls && one.size === size,
  );
  const named = games.clocks.find(
    (one) => one.initial === clock?.initial && one.increment === clock.increment,
  );
  const days = settings.clock && "days" in settings.clock && settings.clock.days;
  return {
    ...completeForm(games, {}),
    ...(days && { days }),
    ...(clock && { minutes: clock.initial / 60, increment: clock.increment }),
    rule,
    opening,
    fouls,
    size,
    rated,
    preset: preset?.id ?? "custom",
    clock: clock ? (named?.id ?? "custom") : days ? "days" : "none",
  };
}

export function draftOf(games: Catalog, events: TournamentCatalog, view: TournamentView): Draft {
  const blank = newDraft(games, events);
  const same = Object.fromEntries(Object.entries(view).filter(([key]) => key in blank));
  return {
    ...blank,
    ...same,
    game: formOf(games, view.settings),
    rounds: view.format === "swiss" ? (view.rounds ?? blank.rounds) : blank.rounds,
    starts_at: view.starts_at === null ? null : localTime(view.starts_at),
    invited: view.invited.join("\n"),
    helpers: view.helpers.map(({ name }) => name).join(", "),
    openings: view.openings.map(({ name, moves }) => name ?? moves.join(" ")),
  };
}

export const isSlowDraft = ({ game }: Draft) => game.clock === "days";

/** The draft with what one choice forces on the others. */
export function settled(games: Catalog, draft: Draft): Draft {
  const over_the_board = draft.over_the_board && !isSlowDraft(draft);
  const game = constrain(games, draft.game, !over_the_board);
  return {
    ...draft,
    game,
    over_the_board,
    guests: draft.guests && !game.rated && !draft.club,
    computer: draft.computer && !over_the_board && !isSlowDraft(draft),
  };
}

export function planOf(games: Catalog, draft: Draft): Changes {
  const { game, rounds, cycles, starts_at, invited, helpers, ...same } = settled(games, draft);
  return {
    ...same,
    ...(draft.format === "swiss" ? { rounds } : { cycles }),
    settings: { ...settingsOf(games, game), setup: null },
    starts_at: starts_at ? new Date(starts_at).getTime() : null,
    invited: draft.entry === "list" ? namesIn(invited) : [],
    helpers: namesIn(helpers),
  };
}

/** Only what the director has changed is sent, so that a helper's edit of another field stands. */
export function changesBetween(before: Changes, after: Changes): Changes {
  const isSame = (key: keyof Changes) => JSON.stringify(before[key]) === JSON.stringify(after[key]);
  // With a new format the server would put the tie-breaks back to its default.
  const isWanted = (key: keyof Changes) => !isSame(key) || (key === "tiebreaks" && !isSame("format"));
  return Object.fromEntries(Object.entries(after).filter(([key]) => isWanted(key as keyof Changes)));
}

/** The stones of a code such as D4, or of moves such as "h8 h9 i9". Undefined if it is neither. */
export function readOpening(events: TournamentCatalog, text: string, size: number) {
  const plain = text.normalize("NFKC").trim().toLowerCase();
  const named = events.openings.find(({ name }) => name?.toLowerCase() === plain);
  // The catalog's openings are on 15 lines.
  const shift = named ? Math.floor(size / 2) - 7 : 0;
  const points = named?.moves ?? plain.match(/[a-z]\d+|[^\s,;、]+/g) ?? [];
  const moves = points.flatMap((point) => {
    const [x, y] = [point.charCodeAt(0) - 97 + shift, Number(point.slice(1)) + shift];
    return x >= 0 && x < size && y >= 1 && y <= size && Number.isInteger(y)
      ? `${String.fromCharCode(97 + x)}${y}`
      : [];
  });
  return moves.length > 0 && new Set(moves).size === points.length
    ? { name: named?.name ?? null, moves }
    : undefined;
}

export interface FieldsProps {
  draft: Draft;
  events: TournamentCatalog;
  /** The tournament as it is, if it is being edited. */
  view?: TournamentView;
  onChange(change: Partial<Draft>): void;
}
