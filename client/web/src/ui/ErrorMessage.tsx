import { errorText, Failure } from "../net/failure";

/** An error in the user's language, and the server's English detail, such as where a file is damaged. */
export function ErrorMessage({ error }: { error: unknown }) {
  if (!error) return null;
  return (
    <div role="alert">
      <p class="loss">{errorText(error)}</p>
      <p class="detail" lang="en">
        {error instanceof Failure && !errorText(error).endsWith(error.detail) && error.detail}
      </p>
    </div>
  );
}
