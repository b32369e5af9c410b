import { useCallback, useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { asPupil } from "../clubs/own";
import { mayDropSlips } from "../clubs/papers";
import { ChallengeSetting } from "../following/ChallengeSetting";
import { mayLeaveGames } from "../lobby/state";
import { gamesFile, rest } from "../net/rest";
import type { UserView } from "../protocol.generated";
import { catalog } from "../state/catalog";
import { notify, showError } from "../state/notices";
import { preferences, setPreferences } from "../state/preferences";
import { changeUser, me } from "../state/session";
import { confirm } from "../ui/confirm";
import { useLoaded, useTitle } from "../ui/hooks";
import { PreferenceCheckbox } from "../ui/PreferenceCheckbox";
import { RadioGroup } from "../ui/RadioGroup";
import { UserLink } from "../ui/users";
import { Bots } from "./Bots";
import { t } from "./texts";
import "./account.css";

export function SettingsScreen() {
  useTitle(t("nav.settings"));
  const user = me.value;
  return (
    <div class="stack page settings">
      <section class="card">
        <h1>{t("nav.settings")}</h1>
        <RadioGroup
          label={t("preference.theme")}
          options={(["system", "light", "dark"] as const).map((value) => ({
            value,
            label: t(`theme.${value}`),
          }))}
          value={preferences.value.theme}
          onChange={(theme) => setPreferences({ theme })}
        />
        <PreferenceCheckbox name="sound" />
        <PreferenceCheckbox name="numbers" />
        <PreferenceCheckbox name="coordinates" />
        {catalog().site.chat && <PreferenceCheckbox name="chat" />}
      </section>
      {user && <Account key={user.id} user={user} />}
    </div>
  );
}

/** Turns a function of a form's fields into its submit handler. */
function onSubmitOf(action: (field: (name: string) => string) => Promise<unknown>) {
  return (event: SubmitEvent) => {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    action((name) => String(new FormData(form).get(name) ?? "")).then(() => form.reset(), showError);
  };
}

function Account({ user }: { user: UserView }) {
  const { route } = useLocation();
  const changePassword = onSubmitOf(async (field) => {
    await rest.changePassword(field("old"), field("new"));
    notify(t("account.passwordChanged"));
  });
  const deleteAccount = onSubmitOf(async (field) => {
    const question = t("account.deleteSure", { name: user.name });
    if (!(await confirm({ question, action: t("bots.delete") }))) return;
    await changeUser(() => rest.deleteAccount(field("password")));
    notify(t("account.deleted"));
    route("/");
  });
  return (
    <>
      <section class="card">
        <h2 dir="auto">{user.name}</h2>
        <div class="buttons">
          <a class="button" href={gamesFile(user.name)} download>
            {t("account.download")}
          </a>
          <a class="button" href="/api/v1/me/studies/record" download>
            {t("account.downloadStudies")}
          </a>
          {!user.guest && (
            <button
              type="button"
              onClick={async () =>
                (await mayDropSlips()) &&
                (await mayLeaveGames()) &&
                changeUser(rest.signOutEverywhere).catch(showError)
              }
            >
              {t("account.signOutEverywhere")}
            </button>
          )}
        </div>
      </section>
      <ChallengeSetting />
      <Blocked />
      {!user.guest && !asPupil.value && <Bots />}
      {!user.guest && (
        <form class="card" onSubmit={changePassword}>
          <h2>{t("account.changePassword")}</h2>
          <input hidden readOnly autoComplete="username" value={user.name} />
          <label>
            {t("account.oldPassword")}
            <input name="old" type="password" required autoComplete="current-password" />
          </label>
          <label>
            {t("account.newPassword")}
            <input name="new" type="password" required autoComplete="new-password" />
          </label>
          <button type="submit">{t("account.changePassword")}</button>
        </form>
      )}
      {asPupil.value ? (
        <p class="card detail">{t("account.pupil")}</p>
      ) : (
        <form class="card" onSubmit={deleteAccount}>
          <h2>{t("account.delete")}</h2>
          <p class="detail">{t("account.deleteExplain")}</p>
          {!user.guest && (
            <label>
              {t("account.confirmPassword")}
              <input name="password" type="password" required autoComplete="current-password" />
            </label>
          )}
          <button type="submit" class="danger">
            {t("account.delete")}
          </button>
        </form>
      )}
    </>
  );
}

function Blocked() {
  const { value } = useLoaded(useCallback(() => rest.blocks(), []));
  const [unblocked, setUnblocked] = useState<string[]>([]);
  const names = value?.names.filter((name) => !unblocked.includes(name)) ?? [];
  if (names.length === 0) return null;
  return (
    <section class="card">
      <h2>{t("block.list")}</h2>
      <ul class="rows">
        {names.map((name) => (
          <li key={name}>
            <UserLink user={{ name }} />
            <button
              type="button"
              onClick={() =>
                rest.block(name, false).then(() => setUnblocked((old) => [...old, name]), showError)
              }
            >
              {t("block.unblock")}
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
