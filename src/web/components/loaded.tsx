import type { ReactNode } from "react";
import { troubleOf } from "../api/client.js";
import type { Read } from "../api/use-read.js";

interface Props<Data> {
  read: Read<Data>;
  children(data: Data): ReactNode;
}

/** The loading and error states of a query, around what it shows once it has an answer. */
export function Loaded<Data>({ read, children }: Props<Data>): ReactNode {
  const { data, error, loading } = read;
  if (!data && !error) return <Loading />;
  return (
    <>
      {error && <Failure error={error} onRetry={read.retry} isShowingOld={data !== undefined} />}
      {data && (
        <div className="loaded" aria-busy={loading}>
          {children(data)}
        </div>
      )}
    </>
  );
}

export function Loading(): ReactNode {
  return (
    <p role="status" className="loading">
      Loading…
    </p>
  );
}

function Failure({
  error,
  onRetry,
  isShowingOld,
}: {
  error: { message: string };
  onRetry(): void;
  isShowingOld: boolean;
}): ReactNode {
  const trouble = troubleOf(error);
  return (
    <p role="alert" className="notice bad">
      {trouble === "UNREACHABLE" &&
        `Cannot reach the server, and will keep trying.${isShowingOld ? " What is shown may be out of date." : ""}`}
      {trouble === "UNAUTHENTICATED" && (
        <>
          The server no longer accepts your token.{" "}
          <button onClick={() => location.reload()}>Sign in again</button>
        </>
      )}
      {trouble === "REFUSED" && (
        <>
          {error.message} <button onClick={onRetry}>Try again</button>
        </>
      )}
    </p>
  );
}

/** What a mutation that failed says, beside its form. */
export function WriteFailure({ error }: { error: { message: string } | undefined }): ReactNode {
  if (!error) return null;
  return (
    <p role="alert" className="notice bad">
      {troubleOf(error) === "UNREACHABLE"
        ? "Cannot reach the server. Send it again when the server is back."
        : error.message}
    </p>
  );
}
