import { useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { t } from "../i18n";
import { mayLeaveGames } from "../lobby/state";
import { errorText } from "../net/failure";
import { rest } from "../net/rest";
import { changeUser } from "../state/session";
import { useTitle } from "../ui/hooks";

export function AccountScreen({ action }: { action: "signIn" | "register" }) {
  const { route, query } = useLocation();
  const [state, setState] = useState<{ busy?: boolean; error?: unknown }>({});
  const registering = action === "register";
  const invite = query.invite ? encodeURIComponent(query.invite) : "";
  useTitle(t(`account.${action}`));

  async function onSubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (!registering && !mayLeaveGames()) return;
    const form = new FormData(event.currentTarget as HTMLFormElement);
    setState({ busy: true });
    try {
      await changeUser(() =>
        rest[action]({ name: String(form.get("name")), password: String(form.get("password")) }),
      );
      route(invite ? `/invite/${invite}` : "/");
    } catch (error) {
      setState({ error });
    }
  }

  return (
    <form class="card narrow" onSubmit={onSubmit}>
      <h1>{t(`account.${action}`)}</h1>
      {registering && <p class="detail">{t("account.keepGames")}</p>}
      <label>
        {t("account.name")}
        <input name="name" required autoComplete="username" autoCapitalize="none" />
      </label>
      {registering && <p class="hint">{t("account.nameHint")}</p>}
      <label>
        {t("account.password")}
        <input
          name="password"
          type="password"
          required
          autoComplete={registering ? "new-password" : "current-password"}
        />
      </label>
      {registering && <p class="hint">{t("account.passwordHint")}</p>}
      {state.error !== undefined && (
        <p class="loss" role="alert">
          {errorText(state.error)}
        </p>
      )}
      <button type="submit" class="primary big" disabled={state.busy}>
        {t(`account.${action}`)}
      </button>
      <a
        href={`${registering ? "/signin" : "/register"}${invite && `?invite=${invite}`}`}
        onClick={() => setState({})}
      >
        {t(registering ? "account.haveOne" : "account.needOne")}
      </a>
    </form>
  );
}
