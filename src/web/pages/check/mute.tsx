import { useMutation } from "@apollo/client/react";
import { type ReactNode, type SubmitEvent, useState } from "react";
import { Dialog } from "../../components/dialog.js";
import { WriteFailure } from "../../components/loaded.js";
import {
  type CheckState,
  MuteDocument,
  type MuteFragment,
  UnmuteDocument,
} from "../../generated/operations.js";
import { useSession } from "../../shell/session.js";
import { dateIn, endOfDate, moment } from "../../text/format.js";

/** A mute ends with its last day, which must lie within the API's 90 days. */
const LAST_DAY = 89;
const USUAL_DAYS = 14;

/** A mute changes every score above its check, which the cache cannot work out. */
const AND_REFRESH = { refetchQueries: "active" } as const;

export function Mute({ check }: { check: MuteFragment & { state: CheckState } }): ReactNode {
  const mayMute = useSession().may("TRIAGE");
  const [isAsking, setAsking] = useState(false);
  const [unmute, { error }] = useMutation(UnmuteDocument, { ...AND_REFRESH, variables: { id: check.id } });
  const { mute } = check;
  if (mute) {
    return (
      <div className="form">
        <p className="notice">
          <span>
            Muted until {moment(mute.until)}
            {mute.by && (
              <>
                {" "}
                by <bdi>{mute.by}</bdi>
              </>
            )}
            : <bdi>{mute.reason}</bdi>
          </span>
          {mayMute && <button onClick={() => void unmute().catch(() => undefined)}>Unmute</button>}
        </p>
        <WriteFailure error={error} />
      </div>
    );
  }
  if (!mayMute || check.state === "RETIRED") return null;
  return (
    <div className="form">
      <div>
        <button onClick={() => setAsking(true)}>Mute this check…</button>
      </div>
      {isAsking && <MuteDialog id={check.id} onClose={() => setAsking(false)} />}
    </div>
  );
}

function MuteDialog({ id, onClose }: { id: string; onClose(): void }): ReactNode {
  const [mute, { error, loading }] = useMutation(MuteDocument, { ...AND_REFRESH, onCompleted: onClose });
  const submit = (event: SubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    mute({
      variables: { id, until: endOfDate(String(form.get("until"))), reason: String(form.get("reason")) },
    }).catch(() => undefined);
  };
  return (
    <Dialog title="Mute this check" onClose={onClose}>
      <form className="form" onSubmit={submit}>
        <p className="quiet">
          It leaves the scores, raises no alert and fails no gate until then. It lowers their confidence
          instead.
        </p>
        <label>
          Reason
          <input name="reason" required maxLength={500} />
        </label>
        <label>
          Until the end of
          <input
            name="until"
            type="date"
            required
            min={dateIn(0)}
            max={dateIn(LAST_DAY)}
            defaultValue={dateIn(USUAL_DAYS)}
          />
        </label>
        <WriteFailure error={error} />
        <div className="row">
          <button className="primary" disabled={loading}>
            Mute
          </button>
          <button type="button" onClick={onClose}>
            Cancel
          </button>
        </div>
      </form>
    </Dialog>
  );
}
