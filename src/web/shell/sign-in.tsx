import type { ReactNode } from "react";

interface Props {
  wasRefused?: boolean;
  onSubmit(token: string, options: { remember: boolean }): void;
  onCancel?: (() => void) | undefined;
}

export function SignIn({ wasRefused, onSubmit, onCancel }: Props): ReactNode {
  const submit = (form: FormData): void =>
    onSubmit(String(form.get("token")).trim(), { remember: form.has("remember") });
  return (
    <form className="form" action={submit}>
      {wasRefused ? (
        <p role="alert" className="notice bad">
          The server did not accept that token. Of a name:secret pair, give only the secret.
        </p>
      ) : (
        <p className="quiet">Whoever runs this server can give you a token.</p>
      )}
      <label>
        Token
        <input
          name="token"
          type="password"
          required
          autoFocus
          autoComplete="off"
          pattern="\s*[!-~]+\s*"
          title="The secret alone, with no spaces"
        />
      </label>
      <label className="inline">
        <input name="remember" type="checkbox" /> Remember it on this computer, after the tab is closed
      </label>
      <div className="row">
        <button className="primary">Sign in</button>
        {onCancel && (
          <button type="button" onClick={onCancel}>
            Cancel
          </button>
        )}
      </div>
    </form>
  );
}
