import { signal } from "@preact/signals";
import { hasText, t } from "../i18n";
import { keepTrying, patience } from "../net/backoff";
import { rest } from "../net/rest";
import type {
  Catalog as CatalogBody,
  GamePreset,
  Opening,
  OpeningEntry,
  Rule,
  RuleEntry,
  SettingsOutput,
} from "../protocol.generated";

export type FoulMode = SettingsOutput["fouls"];
type GameChoice = Pick<SettingsOutput, "rule" | "opening" | "fouls">;

/** What a game can be on this server, narrowed to the entries that this client has text for. */
export interface Catalog extends CatalogBody {
  rules: (RuleEntry & { id: Rule; foul_modes: FoulMode[] })[];
  openings: (OpeningEntry & { id: Opening })[];
  presets: (GamePreset & GameChoice)[];
  defaults: CatalogBody["defaults"] & GameChoice;
}

const loaded = signal<Catalog | undefined>(undefined);

/** A newer server may list rules, openings, foul modes and presets that this page cannot name. */
export function withoutUnknown(body: CatalogBody): Catalog {
  const named = (prefix: string) => (entry: { id: string }) => hasText(`${prefix}.${entry.id}`);
  const isKnownMode = (mode: string) => hasText(`fouls.${mode}`);
  return {
    ...body,
    rules: body.rules
      .filter(named("rule"))
      .map((rule) => ({ ...rule, foul_modes: rule.foul_modes.filter(isKnownMode) })),
    openings: body.openings.filter(named("opening")),
    presets: body.presets
      .filter(named("preset"))
      .filter(
        ({ rule, opening, fouls }) =>
          hasText(`rule.${rule}`) && hasText(`opening.${opening}`) && isKnownMode(fouls),
      ),
  } as Catalog;
}

/** Fetch the catalog, trying until it arrives. It cannot be read before the `language` is there. */
export async function loadCatalog(language: Promise<unknown>): Promise<void> {
  // A browser holds back a request while one for the same address hangs, unless it need not be cached.
  const body = await keepTrying((failures) =>
    rest.catalog({ waits: [patience(failures)], cache: failures ? "no-store" : "default" }),
  );
  await language;
  loaded.value = withoutUnknown(body);
}

/** A server that has restarted may have other switches, or another name. */
export async function refreshSite(): Promise<void> {
  const body = await rest.catalog({ waits: [patience(0)] }).catch(() => undefined);
  const known = loaded.peek();
  if (body && known && JSON.stringify(body.site) !== JSON.stringify(known.site))
    loaded.value = { ...known, site: body.site };
}

export const hasCatalog = () => loaded.value !== undefined;

/** The app renders no screen until the catalog has arrived, so screens can always call this. */
export function catalog(): Catalog {
  if (!loaded.value) throw new Error("The catalog has not arrived yet.");
  return loaded.value;
}

/** What the operator calls the site. The header asks before the catalog has arrived. */
export const siteName = (): string => loaded.value?.site.name ?? t("app.name");

export const ruleIds = (): Rule[] => catalog().rules.map((rule) => rule.id);

export const hasSwaps = (opening: Opening) =>
  catalog().openings.some(({ id, swaps }) => id === opening && swaps);
