// Rules 1 to 7 and 9 of docs/identity.md, applied in time order to one table. It shares no code with src/ingest.

/** What a check tests. Tests that differ in any field have different fingerprints. */
export interface Test {
  column: string;
  type: "range" | "length";
  bound: number;
}

export interface Result {
  test: Test;
  batch: number;
  outcome: "PASS" | "FAIL";
  /** Both absent where the tool gives only a verdict. */
  rows?: number;
  failed?: number;
}

/** One run of one suite. No two have the same time. */
export interface SuiteRun {
  at: string;
  /** Empty for a suite with no name of its own. */
  suite: string;
  origin: string;
  partial: boolean;
  errored: boolean;
  results: Result[];
}

export const fingerprintOf = ({ column, type, bound }: Test) => `${column} ${type} ${bound}`;
const kindOf = (fingerprint: string) => fingerprint.replace(/ \S+$/, "");
const total = (values: number[]) => values.reduce((a, b) => a + b, 0);

function pooled(batches: Result[]) {
  const outcome = batches.some((batch) => batch.outcome === "FAIL") ? "FAIL" : "PASS";
  if (batches.some(({ rows }) => rows === undefined)) return { outcome, score: outcome === "PASS" ? 100 : 0 };
  const failed = total(batches.map((batch) => batch.failed));
  return { outcome, score: 100 - (100 * failed) / total(batches.map(({ rows }) => rows)) };
}

function activeInOrigin(runs: SuiteRun[], alwaysRetires: boolean) {
  const suites = new Map<string, { holds: Set<string>; last: string[] }>();
  const checkOf = new Map<string, symbol>();
  const latest = new Map<string, { column: string; outcome: string; score: number | null }>();
  const holders = (fingerprint) => [...suites.values()].filter(({ holds }) => holds.has(fingerprint));

  for (const run of runs) {
    const suite = suites.get(run.suite) ?? { holds: new Set<string>(), last: [] };
    suites.set(run.suite, suite);
    const present = [...new Set(run.results.map(({ test }) => fingerprintOf(test)))];
    const left = [...suite.holds].filter((each) => !present.includes(each));
    const arrived = present.filter((each) => !suite.holds.has(each));
    const listsAll = run.suite !== "" && !run.partial;
    let shares = alwaysRetires || present.some((each) => suite.last.includes(each));

    for (const fingerprint of arrived) {
      const alike = (list) => list.filter((each) => kindOf(each) === kindOf(fingerprint));
      const [old, ...others] = alike(left);
      const own = checkOf.get(fingerprint);
      const noDoubt = old && others.length === 0 && alike(arrived).length === 1 && holders(old).length === 1;
      if (listsAll && !run.errored && noDoubt && (!own || own === checkOf.get(old))) {
        checkOf.set(fingerprint, checkOf.get(old));
        shares = true;
      } else if (!own || [...checkOf].some(([other, check]) => check === own && holders(other).length > 0)) {
        if (holders(fingerprint).length === 0) checkOf.set(fingerprint, Symbol());
      }
    }
    for (const fingerprint of listsAll ? left : []) {
      if (!run.errored && shares) suite.holds.delete(fingerprint);
      if (run.errored && holders(fingerprint).length === 1) {
        // An error has no score, so the last one stands.
        latest.set(fingerprint, { ...latest.get(fingerprint), outcome: "ERROR" });
      }
    }
    for (const fingerprint of present) {
      const batches = run.results.filter(({ test }) => fingerprintOf(test) === fingerprint);
      latest.set(fingerprint, { column: batches[0].test.column, ...pooled(batches) });
      suite.holds.add(fingerprint);
    }
    suite.last = present;
  }
  return [...latest].filter(([fingerprint]) => holders(fingerprint).length > 0).map(([, check]) => check);
}

/** The checks that are active after the runs. With `alwaysRetires`, as for dbt, a run need share no check. */
export function activeChecks(runs: SuiteRun[], { alwaysRetires = false } = {}) {
  const inOrder = runs.toSorted((a, b) => a.at.localeCompare(b.at));
  return [...new Set(runs.map(({ origin }) => origin))].flatMap((origin) =>
    activeInOrigin(
      inOrder.filter((run) => run.origin === origin),
      alwaysRetires,
    ),
  );
}

function mean(scores: (number | null)[]) {
  const known = scores.filter((score) => score !== null);
  return known.length > 0 ? total(known) / known.length : null;
}

/** The table's score under the default model: the mean of its columns, each the mean of its checks. */
export function tableScore(checks: ReturnType<typeof activeChecks>) {
  const columns = [...new Set(checks.map(({ column }) => column))];
  return mean(
    columns.map((name) => mean(checks.filter(({ column }) => column === name).map((c) => c.score))),
  );
}
