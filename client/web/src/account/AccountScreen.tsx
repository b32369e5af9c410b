import type { ComponentChildren } from "preact";
import { useCallback, useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { Attention } from "../app/Attention";
import { isLive } from "../lobby/runningGames";
import { mayLeaveGames, myGames } from "../lobby/state";
import { errorText, type Failure, isPassing } from "../net/failure";
import { type Credentials, call, rest } from "../net/rest";
import type { PuzzleRecord, SetList, UserView } from "../protocol.generated";
import { catalog, siteName } from "../state/catalog";
import { changeUser, connectionError, me, shutOutGuest, socket } from "../state/session";
import { useLoaded, useTitle } from "../ui/hooks";
import { Placeholder } from "../ui/loading";
import { t } from "./texts";
import "./account.css";

// A phone must not "mend" a name like otter4729.
const AS_TYPED = { autoCapitalize: "none", autoCorrect: "off", spellcheck: false } as const;

type Action = "signIn" | "register";

/** The page that the user came from. Only a path on this site will do. */
function nextPage({ invite, next = "" }: Record<string, string>): string {
  if (invite) return `/invite/${encodeURIComponent(invite)}`;
  return /^\/[a-z][^\s\\]*$/.test(next) ? next : "/";
}

/** An old link to registration leads to signing in, which says how to get an account. */
const allowed = (action: Action): Action => (catalog().site.registration ? action : "signIn");

export function AccountScreen(props: { action: Action }) {
  const { route, query } = useLocation();
  const action = allowed(props.action);
  useTitle(t(`account.${action}`));
  const user = me.value;
  if (!user && !connectionError.value) return <Placeholder />;
  if (user && !user.guest) {
    return (
      <section class="card narrow">
        <h1>{t(`account.${action}`)}</h1>
        <p>{t("account.already", { name: user.name })}</p>
        <a class="button primary" href={nextPage(query)}>
          {t("account.continue")}
        </a>
      </section>
    );
  }
  // The form leaves the history, so that Back does not return to it.
  const goOn = () => route(nextPage(query), true);
  const other = (path: string) => `${path}${location.search}`;
  return action === "register" ? (
    <Register guest={user} onDone={goOn} signInPath={other("/signin")} />
  ) : (
    <SignIn guest={user} onDone={goOn} registerPath={other("/register")} />
  );
}

/** Stands in for any screen while the server turns the visitor away. Signing in leads on to their link. */
export function TurnedAwayScreen({ refusal }: { refusal: Failure }) {
  const { route, path, url, query } = useLocation();
  const action = allowed(path === "/register" ? "register" : "signIn");
  useTitle(t(refusal.code === "banned" ? "account.banned" : `account.${action}`));
  const isForm = path === "/signin" || path === "/register";
  const next = isForm ? nextPage(query) : url;
  const goOn = () => isForm && route(next, true);
  const other = (path: string) => (next === "/" ? path : `${path}?${new URLSearchParams({ next })}`);
  const guest = shutOutGuest();
  if (refusal.code === "banned") return <Banned reason={refusal.more.reason} onDone={goOn} />;
  return action === "register" ? (
    <Register guest={guest} onDone={goOn} signInPath={other("/signin")} />
  ) : (
    <SignIn guest={guest} onDone={goOn} registerPath={other("/register")}>
      <p>{t("account.welcome", { site: siteName() })}</p>
      {next !== "/" && <p class="hint">{t("account.thenLink")}</p>}
    </SignIn>
  );
}

/** Stands in for any screen once a sign-in has ended. The address stays, so signing in leads back there. */
export function SignedOutScreen({ user }: { user: UserView }) {
  useTitle(t("account.signIn"));
  return (
    <AccountForm
      action="signIn"
      name={user.guest ? undefined : user.name}
      submit={(credentials) => changeUser(() => rest.signIn(credentials, false))}
      above={
        <div role="alert">
          <p>{t(user.guest ? "account.guestEnded" : "account.ended", { name: user.name })}</p>
          {myGames.value.some(isLive) && <p class="loss">{t("account.gameRuns")}</p>}
        </div>
      }
      below={
        <>
          <button type="button" onClick={() => changeUser()}>
            {t(catalog().site.guests ? "account.beGuest" : "account.beOther")}
          </button>
          {!catalog().site.registration && <p class="detail">{t("account.askForOne")}</p>}
        </>
      }
    >
      <Attention />
    </AccountForm>
  );
}

/** The form is for somebody else at the same computer, as in a classroom. */
function Banned({ reason, onDone }: { reason?: string | null; onDone(): void }) {
  return (
    <>
      <section class="card narrow banned">
        <Attention />
        <div class="stack" role="alert">
          <h1>{t("error.banned")}</h1>
          {reason && <blockquote dir="auto">{reason}</blockquote>}
          <p>{t("account.bannedMeans")}</p>
        </div>
        <button type="button" onClick={() => socket.connect()}>
          {t("app.retry")}
        </button>
      </section>
      <AccountForm
        action="signIn"
        submit={(credentials) => changeUser(() => rest.signIn(credentials, false)).then(onDone)}
        above={<p class="detail">{t("account.notYours")}</p>}
      />
    </>
  );
}

interface WayIn {
  guest?: UserView;
  onDone(): void;
  children?: ComponentChildren;
}

function Register({ guest, onDone, signInPath }: WayIn & { signInPath: string }) {
  return (
    <AccountForm
      action="register"
      submit={(credentials) => changeUser(() => rest.register(credentials)).then(onDone)}
      above={guest && <p class="detail">{t("account.keepGames")}</p>}
      below={<a href={signInPath}>{t("account.haveOne")}</a>}
    />
  );
}

/** Whether the guest has finished a game, tried a puzzle or made a set. */
async function hasPlayed(name: string): Promise<boolean> {
  if ((await rest.games(name, "limit=1", "")).items.length) return true;
  if (!catalog().puzzles) return false;
  // A guest who is shut out cannot ask.
  if (!catalog().site.guests) return true;
  const [record, sets] = await Promise.all([
    call<PuzzleRecord>("/puzzles/record"),
    call<SetList>("/me/puzzle-sets"),
  ]);
  return record.has_tried_any || sets.items.length > 0;
}

function SignIn({ guest, onDone, registerPath, children }: WayIn & { registerPath: string }) {
  const name = guest?.name;
  const { value: finished, error } = useLoaded(useCallback(async () => !!name && hasPlayed(name), [name]));
  const [takesGames, setTakesGames] = useState(true);
  // If the server will not say, offer anyway.
  const isRefused = error !== undefined && !isPassing(error);
  const hasGames = !!finished || isRefused || myGames.value.length > 0;

  async function submit(credentials: Credentials): Promise<void> {
    const takes = hasGames && takesGames;
    if (!takes && !(await mayLeaveGames())) return;
    await changeUser(() => rest.signIn(credentials, takes));
    onDone();
  }

  return (
    <AccountForm
      action="signIn"
      submit={submit}
      // Signing in before this is known could lose games without asking.
      isReady={finished !== undefined || isRefused}
      above={children}
      below={
        catalog().site.registration ? (
          <a href={registerPath}>{t("account.needOne")}</a>
        ) : (
          <p class="detail">{t("account.askForOne")}</p>
        )
      }
    >
      {name && hasGames && (
        <>
          <label class="checkbox take-games">
            <input
              type="checkbox"
              checked={takesGames}
              onChange={(event) => setTakesGames(event.currentTarget.checked)}
            />
            {t("account.takeGames", { name })}
          </label>
          <p class="hint">{t("account.takeGamesHint")}</p>
        </>
      )}
    </AccountForm>
  );
}

interface FormProps {
  action: Action;
  name?: string;
  isReady?: boolean;
  submit(credentials: Credentials): Promise<void>;
  above?: ComponentChildren;
  below?: ComponentChildren;
  children?: ComponentChildren;
}

function AccountForm({ action, name, isReady = true, submit, above, below, children }: FormProps) {
  const [state, setState] = useState<{ busy?: boolean; error?: unknown }>({});
  const registering = action === "register";

  function onSubmit(event: SubmitEvent): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    setState({ busy: true });
    submit({ name: String(form.get("name")), password: String(form.get("password")) }).then(
      () => setState({}),
      (error) => setState({ error }),
    );
  }

  return (
    <form class="card narrow" onSubmit={onSubmit}>
      <h1>{t(`account.${action}`)}</h1>
      {above}
      <label>
        {t("account.name")}
        <input name="name" required defaultValue={name} autoComplete="username" {...AS_TYPED} />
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
      {children}
      {state.error !== undefined && (
        <p class="loss" role="alert">
          {errorText(state.error)}
        </p>
      )}
      <button type="submit" class="primary big" disabled={state.busy || !isReady}>
        {t(`account.${action}`)}
      </button>
      {below}
    </form>
  );
}
