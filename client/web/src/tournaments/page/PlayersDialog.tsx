import { useState } from "preact/hooks";
import type { TournamentView } from "../../protocol.generated";
import { useAttempt } from "../../ui/attempt";
import { confirm } from "../../ui/confirm";
import { Dialog } from "../../ui/Dialog";
import { useLongList } from "../../ui/longList";
import { nameOf, RealName } from "../../ui/users";
import { api } from "../api";
import { namesIn } from "../names";
import { Refusal } from "../Refusal";
import { isSlow } from "../slow";
import { t, wordFor } from "../texts";

export function PlayersDialog({ view, onClose }: { view: TournamentView; onClose(): void }) {
  const [typed, setTyped] = useState("");
  const { attempt, onSubmit, error } = useAttempt();
  const players = [...view.standings, ...view.invited.map((name) => ({ name, status: "invited" }))];
  const { shown, finder, more } = useLongList(
    players.sort((a, b) => a.name.localeCompare(b.name)),
    ({ name }) => [name],
  );

  async function remove(name: string): Promise<void> {
    const question = t("direct.removeSure", { name: nameOf({ name }) });
    const detail = t(isSlow(view) && view.round ? "direct.removeSlowMeans" : "direct.removeMeans");
    if (await confirm({ question, detail, action: t("direct.removeNow") })) await api.remove(view.id, name);
  }

  return (
    <Dialog title={t("direct.players")} onClose={onClose}>
      <form
        class="stack"
        onSubmit={onSubmit(() => api.add(view.id, namesIn(typed)).then(() => setTyped("")))}
      >
        <label>
          {t("direct.addNames")}
          <textarea rows={2} value={typed} onInput={(event) => setTyped(event.currentTarget.value)} />
        </label>
        <button type="submit" class="primary" disabled={namesIn(typed).length === 0}>
          {t("direct.add")}
        </button>
      </form>
      <Refusal error={error} />
      {finder}
      <ul class="rows entrants">
        {shown.map(({ name, status }) => (
          <li key={name}>
            <div>
              <bdi class="name">{nameOf({ name })}</bdi>
              <RealName of={name} />
              {status !== "active" && <span class="detail">{wordFor("tournament.status", status)}</span>}
            </div>
            {status !== "active" && (
              <button
                type="button"
                aria-label={t("direct.enterName", { name })}
                onClick={() => attempt(() => api.add(view.id, [name]))}
              >
                {t("direct.enter")}
              </button>
            )}
            {status !== "removed" && (
              <button
                type="button"
                aria-label={t("direct.removeName", { name })}
                onClick={() => attempt(() => remove(name))}
              >
                {t("direct.remove")}
              </button>
            )}
          </li>
        ))}
      </ul>
      {more}
    </Dialog>
  );
}
