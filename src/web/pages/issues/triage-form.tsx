import { useMutation } from "@apollo/client/react";
import type { ReactNode, SubmitEvent } from "react";
import { WriteFailure } from "../../components/loaded.js";
import { type IssueStatus, TriageDocument } from "../../generated/operations.js";
import { oneOf } from "../../state/address.js";
import { inWords } from "../../text/names.js";

export const STATUSES: IssueStatus[] = ["NEW", "INVESTIGATING", "FIXED", "EXPECTED", "NO_ACTION_NEEDED"];

/** A field that is left empty changes nothing. */
export function TriageForm({ ids, onDone }: { ids: string[]; onDone?(): void }): ReactNode {
  // The cache updates the issues themselves, but not the counts and filtered lists.
  const [triage, { error, loading }] = useMutation(TriageDocument, { refetchQueries: "active" });
  const submit = (event: SubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const element = event.currentTarget;
    const form = new FormData(element);
    const text = (name: string): string | undefined => String(form.get(name)).trim() || undefined;
    const changes = {
      status: oneOf(text("status") ?? null, STATUSES),
      assignee: text("assignee"),
      note: text("note"),
    };
    if (Object.values(changes).every((value) => value === undefined)) return;
    triage({ variables: { ids, ...changes } }).then(
      () => {
        element.reset();
        onDone?.();
      },
      // It is shown below.
      () => undefined,
    );
  };
  return (
    <form className="row" onSubmit={submit}>
      <select name="status" aria-label="New status">
        <option value="">Keep the status</option>
        {STATUSES.map((status) => (
          <option key={status} value={status}>
            {inWords(status)}
          </option>
        ))}
      </select>
      <input name="assignee" aria-label="Assign to" placeholder="Assign to" maxLength={500} />
      <input name="note" aria-label="Note" placeholder="Note" maxLength={2000} />
      <button className="primary" disabled={loading}>
        Apply
      </button>
      <WriteFailure error={error} />
    </form>
  );
}
