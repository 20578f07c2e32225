import { print } from "graphql";
import type { ReactNode } from "react";
import { ENDPOINT } from "../api/client.js";
import type { Read } from "../api/use-read.js";
import { useSession } from "../shell/session.js";
import { setParams } from "../state/address.js";
import { useControls } from "../state/controls.js";
import { dateIn, dateOf, endOfDate, moment } from "../text/format.js";
import { MODEL_NAMES } from "../text/names.js";
import { Empty } from "./card.js";
import { Choice } from "./fields.js";
import { Link } from "./link.js";

interface Props {
  title: string;
  /** What it is, and where it belongs. */
  kind?: ReactNode;
  about?: ReactNode;
  /** The page's main query, which can be opened in GraphiQL. */
  read: Pick<Read<unknown>, "document" | "variables">;
  /** Issues and logs have no past state to show. */
  isAlwaysNow?: boolean;
  children: ReactNode;
}

export function Page({ title, kind, about, read, isAlwaysNow, children }: Props): ReactNode {
  const { model, asOf } = useControls();
  const { settings } = useSession();
  const explorer = new URLSearchParams({
    query: print(read.document),
    variables: JSON.stringify(read.variables, null, 2),
  });
  return (
    <>
      <title>{`${title} · Assay`}</title>
      <div className="page-head">
        <div>
          {kind && <p className="kind">{kind}</p>}
          <h1>
            <bdi>{title}</bdi>
          </h1>
          {about && <p className="quiet">{about}</p>}
        </div>
        <div className="row controls">
          <Choice label="Model" param="model" value={model ?? settings.defaultModel} options={MODEL_NAMES} />
          <label className="inline">
            As of
            <input
              type="date"
              min="1971-01-01"
              max={dateIn(0)}
              key={asOf === null ? "now" : "past"}
              defaultValue={asOf ? dateOf(asOf) : dateIn(0)}
              onChange={({ target }) => {
                if (target.validity.valid)
                  setParams({
                    asOf: target.value && target.value < dateIn(0) ? endOfDate(target.value) : null,
                  });
              }}
            />
          </label>
          <a className="button" href={`${ENDPOINT}#${explorer}`} target="_blank" rel="noreferrer">
            Open in GraphiQL
          </a>
        </div>
      </div>
      {asOf && (
        <p className="notice">
          {isAlwaysNow ? "This page always shows the present. Scores elsewhere" : "Scores"} are as of{" "}
          {moment(asOf)}
          {isAlwaysNow ? "." : "; issues, results and mutes are today's."}
          <button onClick={() => setParams({ asOf: null })}>Back to now</button>
        </p>
      )}
      {children}
    </>
  );
}

export function NotFound({ what }: { what: string }): ReactNode {
  return (
    <Empty>
      There is no {what} with that id. Press <kbd>/</kbd> to search, or start from the{" "}
      <Link to={{}}>overview</Link>.
    </Empty>
  );
}
