import { errorText, Failure } from "../net/failure";

// For these the server's English sentence adds a name, a number or a field. For others it only repeats ours.
const HAS_DETAIL =
  /^(invalid_|too_many_rounds|user_not_found|account_required|not_eligible|blocked|tournament_(full|started))/;

/** An error in the user's language, and the server's detail if that says more. */
export function ErrorMessage({ error, text }: { error: unknown; text?: string }) {
  if (!error) return null;
  return (
    <div role="alert">
      <p class="loss">{text ?? errorText(error)}</p>
      {error instanceof Failure && HAS_DETAIL.test(error.code) && error.detail !== errorText(error) && (
        <p class="detail" lang="en">
          {error.detail}
        </p>
      )}
    </div>
  );
}
