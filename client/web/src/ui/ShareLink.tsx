import { t } from "../i18n";
import { CopyField } from "./CopyField";
import { QrCode } from "./QrCode";

/** Warns if nobody else's device can open this site by the address that it was opened by here. */
export function LocalAddressWarning() {
  const isLocal = /^(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/.test(location.hostname);
  return isLocal ? <p class="detail">{t("app.localLink")}</p> : null;
}

/** A link to this site, to scan or to copy. */
export function ShareLink({ label, link }: { label: string; link: string }) {
  return (
    <>
      <QrCode text={link} />
      <CopyField label={label} text={link} />
      <LocalAddressWarning />
    </>
  );
}
