import { fold } from "../../model/ids.js";
import { keyCandidates } from "../dbt/tests.js";
import type { Assertion } from "./facets.js";
import type { Sender, Verdict } from "./findings.js";

// dbt-ol sends a job for each test when it reads dbt's structured logs. Otherwise it sends one for all the tests of
// a model, and another for each singular test.

const TEST_ID = /^test\.[^.]+\.([^.]+)/;
const GENERIC_TEST_ID = /^test\..+\.[0-9a-f]{10}$/;

/** The job for a model's tests ends in `.test`, and starts with a database, which may be called `test` too. */
export function dbtTestOfJob(name: string): string | undefined {
  return TEST_ID.test(name) && !name.endsWith(".test") ? name : undefined;
}

export function uniqueIdOf({ name }: Assertion, { isDbt, dbtTest }: Sender): string | undefined {
  if (name !== undefined && (isDbt ? TEST_ID : GENERIC_TEST_ID).test(name)) return name;
  return name === undefined || `${dbtTest}.`.includes(`.${name}.`) ? dbtTest : undefined;
}

/** For the `test` facet. A generic test is left to its assertion, since only that names its column. */
export function withDbtName(test: Assertion): Assertion[] {
  const { name = "" } = test;
  return GENERIC_TEST_ID.test(name)
    ? []
    : [{ ...test, assertion: TEST_ID.exec(name)?.[1] ?? test.assertion }];
}

/** The keys that dbt's own files give the test, plainest first. */
export function keysOf(
  assertion: string,
  given: string | undefined,
  asset: string,
): readonly [string, ...string[]] {
  if (given === undefined) return [assertion];
  const name = TEST_ID.exec(given)?.[1] ?? given;
  // An event names neither the test's package nor the source, but a generated name holds both.
  const [before = "", after = ""] = name.split(`${assertion}_`);
  const table = fold(asset.slice(asset.lastIndexOf(".") + 1));
  return keyCandidates({
    name,
    genericName: assertion,
    namespace: before.replace(/_?(?:source_)?$/, ""),
    target: before.endsWith("source_") || fold(after).startsWith(table) ? (after.split("_")[0] ?? "") : table,
    uniqueId: given,
  });
}

/** The earliest 1.x that is known to send `actual` for every test that ran. */
const FIRST_MINOR_WITH_COUNTS = 52;

/** Older versions of dbt-ol send no counts at all, so there a missing one does not mean that the test did not run. */
export function countsFailures(assertions: Assertion[], { producer }: Sender): boolean {
  const minor = /\/1\.(\d+)\.\d+\/integration\/dbt/.exec(producer)?.[1];
  return Number(minor) >= FIRST_MINOR_WITH_COUNTS || assertions.some(({ actual }) => actual !== undefined);
}

const NOT_RUN: Verdict = { outcome: "ERROR", message: "dbt did not run this test to its end" };

/**
 * dbt-ol reports every status but `pass` as a failure. This recovers dbt's status, and where that is in doubt keeps
 * `asSent`. It gives nothing when a later event of the run will tell.
 */
export function outcomeInDbt(
  { actual, expected, severity }: Assertion,
  asSent: Verdict,
  { eventType, dbtTest, hasCounts }: Sender & { hasCounts: boolean },
): Verdict | undefined {
  const ending = dbtTest === undefined ? undefined : eventType;
  if (ending === "ABORT") return { outcome: "SKIPPED" };
  if (ending === "COMPLETE") return { outcome: "WARN" };
  if (ending === "START" && actual === undefined) return undefined;
  if (ending === "OTHER" && !actual) {
    return { outcome: "ERROR", message: "Unknown status in dbt", isUnknownStatus: true };
  }
  const isWithinLimit = actual !== undefined && meets(actual, expected) === false;
  // Every version that sends counts also sends the severity.
  if (actual === undefined && hasCounts && severity !== undefined) return NOT_RUN;
  // The structured logs count 0 failures for a test that crashed.
  if (actual === 0 && isWithinLimit) return NOT_RUN;
  // With `--warn-error`, a test of severity `warn` fails too.
  if (ending === "FAIL") return { outcome: "FAIL" };
  return isWithinLimit ? { outcome: "WARN" } : asSent;
}

/** `condition` is the test's `error_if` or `warn_if`, whose default `!= 0` is sent as `0`. It can be any SQL. */
function meets(failures: number, condition = "0"): boolean | undefined {
  const [, operator = "!=", limit] = /^(?:([<>]=?|=|!=|<>)\s*(\d+)|0)$/.exec(condition.trim()) ?? [];
  if (limit === undefined) return condition.trim() === "0" ? failures !== 0 : undefined;
  const relation = failures < Number(limit) ? "<" : failures > Number(limit) ? ">" : "=";
  return operator.replace("!=", "<>").includes(relation);
}
