import { distinct } from "../model/collections.js";
import type { ValidResult } from "../model/input/run.js";
import type { Instant } from "../model/time.js";
import type { NewResult } from "../store/queries/result-writes.js";
import type { Workspace } from "./catalog/workspace.js";
import { distinctFacts } from "./distinct-facts.js";

/** Gives each result the numbers of its asset and check, creating those that are new. */
export async function numberResults(
  workspace: Workspace,
  inputs: ValidResult[],
  runAt: Instant,
): Promise<NewResult[]> {
  const names = distinct(inputs.map(({ asset }) => asset)).map((id) => ({ kind: "ASSET", id }) as const);
  await workspace.loadNamed(names);
  const assets = new Map(names.map((name) => [name.id, workspace.open(name)]));

  const results = inputs.map((input): NewResult => {
    const entry = assets.get(input.asset) ?? workspace.open({ kind: "ASSET", id: input.asset });
    const attribute = entry.attributeAt({
      attribute: input.attribute ?? undefined,
      path: input.path ?? undefined,
    });
    return {
      entryNo: entry.no,
      checkNo: entry.checkNo(input.check, attribute),
      at: input.at ?? runAt,
      segment: input.segment ?? null,
      outcome: input.outcome ?? null,
      passed: input.passed ?? null,
      failed: input.failed ?? null,
      miscast: input.miscast ?? null,
      empty: input.empty ?? null,
      ignored: input.ignored ?? null,
      unevaluable: input.unevaluable ?? null,
      value: input.value ?? null,
      type: input.type ?? null,
      dimension: input.dimension ?? null,
      groupBy: input.groupBy ?? null,
      message: input.message ?? null,
      exceptions: input.exceptions?.length
        ? JSON.stringify(
            input.exceptions.map(({ key, record }) => ({ key: key ?? null, record: record ?? null })),
          )
        : null,
    };
  });

  const { facts, problems } = distinctFacts(
    "results",
    results,
    ({ entryNo, checkNo, at, segment }) =>
      `${entryNo} ${checkNo} ${at}${segment === null ? "" : ` ${segment}`}`,
  );
  for (const problem of problems) workspace.problems.push(problem);
  return facts;
}
