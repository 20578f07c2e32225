import { traitsOf } from "../../model/check-types.js";
import { groupBy, sum } from "../../model/collections.js";
import { localId } from "../../model/ids.js";
import type { ResultInput } from "../../model/input/run.js";
import type { ScannedCheck, ScannedTable } from "../../scan/scan-table.js";
import { reaches } from "../../scoring/bands.js";
import { printable } from "../terminal.js";
import { count } from "../wording.js";

const STATUSES = ["passed", "failed", "warned", "in error", "skipped", "not judged", "not run"] as const;

const LABELS: Record<string, string> = { failed: "FAIL ", warned: "WARN ", skipped: "SKIP " };

interface CheckStatus {
  status: (typeof STATUSES)[number];
  detail?: string;
}

/** A line of totals, and one for each check that failed or could not run. */
export function tableLines({ id, checks }: ScannedTable): string[] {
  const statuses = checks.map((check) => ({ place: check.place, ...statusOf(check) }));
  const alike = groupBy(statuses, ({ status }) => status);
  const totals = STATUSES.flatMap((one) => (alike.has(one) ? `${alike.get(one)?.length} ${one}` : []));
  return [
    `${id}: ${[count(checks.length, "check"), ...totals].join(", ")}`,
    ...statuses.flatMap(({ place, status, detail }) =>
      detail ? `  ${LABELS[status] ?? "ERROR"} ${localId(place).replace(/^[#@]/, "")}: ${detail}` : [],
    ),
  ].map(printable);
}

/** By the threshold in the file. */
function statusOf({ check, results }: ScannedCheck): CheckStatus {
  const [first] = results;
  if (!first) return { status: "not run" };
  if (first.outcome === "ERROR") return { status: "in error", detail: first.message ?? "" };
  if (first.outcome === "SKIPPED") return { status: "skipped", detail: first.message ?? "" };
  if (first.outcome === "WARN") return { status: "warned", detail: first.message ?? "" };

  const faults = [
    "failed",
    "miscast",
    ...(traitsOf(check.type).skipsNulls ? [] : ["empty" as const]),
  ] as const;
  const bad = (result: ResultInput): number => sum(faults, (fault) => result[fault] ?? 0);
  const judged = (result: ResultInput): number => bad(result) + (result.passed ?? 0);
  const failing = results.filter(
    (result) =>
      result.outcome === "FAIL" ||
      (!result.outcome &&
        bad(result) > 0 &&
        !reaches((100 * (result.passed ?? 0)) / judged(result), check.threshold ?? 100)),
  );
  if (failing.length === 0) {
    return { status: results.some((result) => result.outcome ?? judged(result)) ? "passed" : "not judged" };
  }
  const what = failing[0]?.message ?? `${sum(results, bad)} of ${count(sum(results, judged), "row")}`;
  const where = check.groupBy ? `, in ${failing.length} of ${count(results.length, "segment")}` : "";
  return { status: "failed", detail: what + where };
}
