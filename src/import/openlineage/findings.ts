import { fold } from "../../model/ids.js";
import type { Json, Outcome } from "../../model/vocabulary.js";
import { definitionOf } from "../check-definition.js";
import { columnNamed } from "../dbt/tests.js";
import { digest } from "../values.js";
import { countsFailures, outcomeInDbt, uniqueIdOf } from "./dbt-tests.js";
import type { LineageEvent } from "./event.js";
import type { Assertion } from "./facets.js";

/** What an event says of itself, on which the meaning of its assertions depends. */
export interface Sender {
  eventType: LineageEvent["type"];
  producer: string;
  /** That of the suite, or else of the job. Staging's copy of a job differs in namespace, and runs the same checks. */
  name: string;
  isDbt: boolean;
  /** The `unique_id` of the dbt test that is the whole job, if one is. */
  dbtTest: string | undefined;
}

export interface Verdict {
  outcome: Outcome;
  /** Why Assay could not take the outcome as it was sent. */
  message?: string;
  isUnknownStatus?: boolean;
}

/** An assertion with its check and outcome worked out. It is stored between events, so it holds no SQL and no rows. */
export interface Finding extends Verdict {
  assertion: string;
  name?: string;
  column?: string;
  uniqueId?: string;
  fingerprint: string;
  value?: number;
  definition?: Json;
}

const BEST_FIRST: Outcome[] = ["PASS", "SKIPPED", "ERROR", "WARN", "FAIL"];

export function isWorse(outcome: Outcome, than: Outcome): boolean {
  return BEST_FIRST.indexOf(outcome) > BEST_FIRST.indexOf(than);
}

export function findingsOf(assertions: Assertion[], sender: Sender): Finding[] {
  const hasCounts = countsFailures(assertions, sender);
  return assertions.flatMap((sent) => {
    const { assertion, name, status, actual } = sent;
    const uniqueId = uniqueIdOf(sent, sender);
    const isDbt = sender.isDbt || uniqueId !== undefined;
    const plain = verdictOf(sent);
    const verdict = isDbt && status === "fail" ? outcomeInDbt(sent, plain, { ...sender, hasCounts }) : plain;
    if (!verdict) return [];
    const column = (isDbt ? columnNamed(sent.column ?? undefined) : sent.column) ?? undefined;
    // The server matches a dbt test's name, or failing that its kind, to the test in dbt's own files.
    const fingerprint = isDbt
      ? (uniqueId ?? name ?? assertion)
      : `openlineage:${digest(fold(JSON.stringify([assertion, column, name, sender.name])))}`;
    const value = verdict.outcome === "ERROR" || verdict.outcome === "SKIPPED" ? undefined : actual;
    return {
      ...verdict,
      assertion,
      name,
      column,
      uniqueId,
      fingerprint,
      value,
      definition: definitionIn(sent, isDbt),
    };
  });
}

/** dbt-ol gives no arguments. A definition without them would take the place of the one from dbt's own files. */
function definitionIn(
  { assertion, expected, params, description }: Assertion,
  isDbt: boolean,
): Json | undefined {
  if (isDbt && !params) return undefined;
  return definitionOf({ test: assertion, arguments: { expected, ...params }, description });
}

function verdictOf({ status, severity = "" }: Assertion): Verdict {
  if (status === "pass") return { outcome: "PASS" };
  if (status === "skip") return { outcome: "SKIPPED" };
  if (status === "fail") return { outcome: fold(severity).startsWith("warn") ? "WARN" : "FAIL" };
  return { outcome: "ERROR", message: `Unknown status "${status}"`, isUnknownStatus: true };
}
