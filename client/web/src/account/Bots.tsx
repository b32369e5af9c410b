import { useCallback, useState } from "preact/hooks";
import { formatDate } from "../i18n";
import { rest } from "../net/rest";
import type { NewBotToken } from "../protocol.generated";
import { showError } from "../state/notices";
import { CopyField } from "../ui/CopyField";
import { confirm } from "../ui/confirm";
import { useLoaded } from "../ui/hooks";
import { UserLink } from "../ui/users";
import { t } from "./texts";

/** The user's bot accounts and their tokens. */
export function Bots() {
  const [changes, setChanges] = useState(0);
  // biome-ignore lint/correctness/useExhaustiveDependencies: loaded again after each change
  const { value } = useLoaded(useCallback(() => rest.bots(), [changes]));
  // A token is shown only once, so it stays for as long as it works, whatever else changes.
  const [newTokens, setNewTokens] = useState<(NewBotToken & { bot: string })[]>([]);
  const [name, setName] = useState("");

  function change<T>(request: Promise<T>, onDone: (answer: T) => void): void {
    // A request that got no answer may have been carried out, so the list is loaded again either way.
    request.then(onDone, showError).then(() => setChanges((count) => count + 1));
  }
  const show = (bot: string) => (token: NewBotToken) => setNewTokens((old) => [...old, { ...token, bot }]);

  async function remove(name: string): Promise<void> {
    if (!(await confirm({ question: t("account.deleteSure", { name }), action: t("bots.delete") }))) return;
    change(rest.deleteBot(name), () => setNewTokens((old) => old.filter(({ bot }) => bot !== name)));
  }

  function revoke(name: string, id: string): void {
    change(rest.revokeBotToken(name, id), () =>
      setNewTokens((old) => old.filter((token) => token.id !== id)),
    );
  }

  function create(event: SubmitEvent): void {
    event.preventDefault();
    change(rest.createBot(name), (token) => {
      // As the server spells it.
      show(name.trim().normalize("NFKC"))(token);
      setName("");
    });
  }

  return (
    <section class="card">
      <h2>{t("bots.title")}</h2>
      <p class="detail">{t("bots.explain")}</p>
      {newTokens.map((newToken) => (
        <div key={newToken.id} class="offer" role="status">
          <strong class="name">{newToken.bot}</strong>
          <p>{t("bots.shownOnce")}</p>
          <CopyField label={t("bots.token")} text={newToken.token} />
          <CopyField
            label={t("bots.command")}
            text={`wuzi-bot greedy --server ${location.origin} --token ${newToken.token}`}
          />
        </div>
      ))}
      {value?.items.map(({ name, tokens }) => (
        <ul key={name} class="rows" aria-label={name}>
          <li>
            <UserLink user={{ name, bot: true }} />
            <span class="buttons">
              <button type="button" onClick={() => change(rest.createBotToken(name), show(name))}>
                {t("bots.newToken")}
              </button>
              <button type="button" onClick={() => remove(name)}>
                {t("bots.delete")}
              </button>
            </span>
          </li>
          {tokens.map(({ id, created_at }) => (
            <li key={id}>
              <span class="detail">{t("bots.tokenMade", { date: formatDate(created_at, true) })}</span>
              <button type="button" onClick={() => revoke(name, id)}>
                {t("bots.revoke")}
              </button>
            </li>
          ))}
        </ul>
      ))}
      <form class="with-button" onSubmit={create}>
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
