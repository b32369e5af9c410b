import { language } from "../i18n";
import { errorText, Failure } from "../net/failure";
import { translate } from "./phrases";

/** Why a file could not be read or written, with the place and the cause. */
export function FileError({ error }: { error: unknown }) {
  if (!error) return null;
  const { phrases = [], detail = "" } = error instanceof Failure ? error : {};
  return (
    <div role="alert">
      <p class="loss">{errorText(error)}</p>
      <p class="detail">{language.value === "en" ? detail : translate(phrases)}</p>
    </div>
  );
}
