import { errorText, Failure } from "../net/failure";

/** An error in the user's language, and the server's English detail, such as where a file is damaged. */
export function ErrorMessage({ error, text }: { error: unknown; text?: string }) {
  if (!error) return null;
  return (
    <div role="alert">
      <p class="loss">{text ?? errorText(error)}</p>
      <p class="detail" lang="en">
        {error instanceof Failure && !errorText(error).endsWith(error.detail) && error.detail}
      </p>
    </div>
  );
}
