import { useCallback, useState } from "preact/hooks";
import { formatDate, t } from "../i18n";
import { rest } from "../net/rest";
import type { NewBotToken } from "../protocol.generated";
import { showError } from "../state/notices";
import { CopyField } from "../ui/CopyField";
import { useLoaded } from "../ui/hooks";
import { UserLink } from "../ui/users";

/** The user's bot accounts and their tokens. */
export function Bots() {
  const [changes, setChanges] = useState(0);
  // biome-ignore lint/correctness/useExhaustiveDependencies: loaded again after each change
  const { value } = useLoaded(useCallback(() => rest.bots(), [changes]));
  const [newToken, setNewToken] = useState<NewBotToken>();
  const [name, setName] = useState("");

  function change(request: Promise<NewBotToken> | Promise<void>): void {
    request.then((token) => {
      setNewToken(token ?? undefined);
      setChanges((count) => count + 1);
      setName("");
    }, showError);
  }

  return (
    <section class="card">
      <h2>{t("bots.title")}</h2>
      <p class="detail">{t("bots.explain")}</p>
      {newToken && (
        <div class="offer" role="status">
          <p>{t("bots.shownOnce")}</p>
          <CopyField label={t("bots.token")} text={newToken.token} />
          <CopyField
            label={t("bots.command")}
            text={`wuzi-bot greedy --server ${location.origin} --token ${newToken.token}`}
          />
        </div>
      )}
      {value?.items.map(({ name, tokens }) => (
        <ul key={name} class="rows" aria-label={name}>
          <li>
            <UserLink user={{ name, bot: true }} />
            <span class="buttons">
              <button type="button" onClick={() => change(rest.createBotToken(name))}>
                {t("bots.newToken")}
              </button>
              <button
                type="button"
                onClick={() => confirm(t("account.deleteSure", { name })) && change(rest.deleteBot(name))}
              >
                {t("bots.delete")}
              </button>
            </span>
          </li>
          {tokens.map(({ id, created_at }) => (
            <li key={id}>
              <span class="detail">{t("bots.tokenMade", { date: formatDate(created_at, true) })}</span>
              <button type="button" onClick={() => change(rest.revokeBotToken(name, id))}>
                {t("bots.revoke")}
              </button>
            </li>
          ))}
        </ul>
      ))}
      <form
        class="with-button"
        onSubmit={(event) => {
          event.preventDefault();
          change(rest.createBot(name));
        }}
      >
        <input
          required
          aria-label={t("bots.name")}
          placeholder={t("bots.name")}
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
        <button type="submit">{t("bots.create")}</button>
      </form>
    </section>
  );
}
