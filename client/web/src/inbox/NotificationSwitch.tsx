import { useAttempt } from "../ui/attempt";
import { ErrorMessage } from "../ui/ErrorMessage";
import {
  areNotificationsBlocked,
  areNotificationsOn,
  hasNotifications,
  setNotifications,
} from "./notifications";
import { t } from "./texts";

export function NotificationSwitch() {
  // Each attempt renders this again, with the permission as it is by then.
  const { attempt, error } = useAttempt();
  const isOn = areNotificationsOn();
  const state = !hasNotifications ? "none" : areNotificationsBlocked() ? "blocked" : isOn ? "on" : "off";
  return (
    <section class="card">
      <h2>{t("inbox.notifications")}</h2>
      <p class="detail" role="status">
        {t(`inbox.notifications.${state}`)}
      </p>
      {(state === "on" || state === "off") && (
        <button type="button" onClick={() => attempt(() => setNotifications(!isOn))}>
          {t(isOn ? "inbox.turnOff" : "inbox.turnOn")}
        </button>
      )}
      <ErrorMessage error={error} />
    </section>
  );
}
