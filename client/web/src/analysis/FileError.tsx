import { language } from "../i18n";
import { errorText, Failure } from "../net/failure";
import { translate } from "./phrases";

/** Why a file could not be read or written, with the place and the cause. */
export function FileError({ error, text }: { error: unknown; text?: string }) {
  if (!error) return null;
  const { phrases = [], detail = "" } = error instanceof Failure ? error : {};
  return (
    <div role="alert">
      <p class="loss">{text ?? errorText(error)}</p>
      <p class="detail">{language.value === "en" ? detail : translate(phrases)}</p>
    </div>
  );
}
