import { useEffect, useState } from "preact/hooks";
import { siteName } from "../../state/catalog";
import { confirm } from "../../ui/confirm";
import { QrCode } from "../../ui/QrCode";
import { LocalAddressWarning } from "../../ui/ShareLink";
import { changePapers, papersOf } from "../papers";
import { t } from "../texts";
import type { ClassProps } from "./passwords";
import "./slips.css";

/** Sign-in slips, as they will be on paper. */
export function Slips({ club: { id, name: clubName }, pupils }: ClassProps) {
  const { slips, isPrinted, earlier } = papersOf(id);
  const [showsAll, setShowsAll] = useState(false);
  const latest = slips.filter(({ name }) => !earlier.includes(name));
  const hasBoth = latest.length > 0 && latest.length < slips.length;
  useEffect(() => {
    const note = () => changePapers(id, { isPrinted: true });
    addEventListener("afterprint", note);
    return () => removeEventListener("afterprint", note);
  }, [id]);

  async function discard(): Promise<void> {
    const question = t(isPrinted ? "slips.discardSure" : "slips.discardUnprinted");
    if (await confirm({ question, detail: t("slips.discardMeans"), action: t("slips.discard") }))
      changePapers(id, { slips: [], before: undefined });
  }

  return (
    <>
      <div class="own-part active">
        <p>{t("slips.once")}</p>
        <div class="with-button">
          <button type="button" class="primary" onClick={() => print()}>
            {t("slips.print")}
          </button>
          <button type="button" onClick={discard}>
            {t("slips.done")}
          </button>
        </div>
      </div>
      <LocalAddressWarning />
      {hasBoth && (
        <label class="checkbox">
          <input type="checkbox" checked={showsAll} onChange={() => setShowsAll(!showsAll)} />
          {t("slips.earlier", { count: slips.length - latest.length })}
        </label>
      )}
      <ul class="slips">
        {(hasBoth && !showsAll ? latest : slips).map(({ name, password, real_name }) => (
          <li key={name}>
            <div class="owner">
              <b dir="auto">
                {(pupils.find((pupil) => pupil.name === name)?.real_name ?? real_name) || name}
              </b>
              <span dir="auto">{`${clubName} · ${siteName()}`}</span>
            </div>
            <QrCode text={`${location.origin}/signin`} />
            <dl>
              <dt>{t("slips.address")}</dt>
              <dd>
                {location.origin}
                <wbr />
                /signin
              </dd>
              <dt>{t("slips.name")}</dt>
              <dd class="secret">{name}</dd>
              <dt>{t("slips.password")}</dt>
              <dd class="secret">{password}</dd>
            </dl>
            <p>{t("slips.keep")}</p>
          </li>
        ))}
      </ul>
    </>
  );
}
