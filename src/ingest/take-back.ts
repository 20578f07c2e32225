import { InputError } from "../model/errors.js";
import { fold, parseNestedId } from "../model/ids.js";
import type { Instant } from "../model/time.js";
import type { ChangeCounts } from "../model/receipt.js";
import { deleteObservations } from "../store/queries/observations.js";
import { deleteResultsAt, deleteResultsOfRun, settleRivals } from "../store/queries/result-writes.js";
import { deleteSpans, entriesOfRun, runsKeyed, saveRun } from "../store/queries/runs.js";
import { observeAgain } from "./observe.js";
import { refreshFacts } from "./refresh.js";
import { receiptOf, type Write, type Written } from "./write.js";

export interface ResultRef {
  check: string;
  at: Instant;
  segment?: string | null | undefined;
}

/** Leaves everything as if the run had never been recorded, but for the run itself, marked as retracted. */
export async function retractRun(write: Write, id: string): Promise<Written> {
  const { sql, workspace } = write;
  const [run] = await runsKeyed(sql, [fold(id)]);
  if (!run) throw InputError.at("id", `no run has the id "${id}"; the query \`runs\` lists them`);
  if (run.retracted) return { receipt: receiptOf({}, { runId: run.id }), changed: false };

  const entries = await entriesOfRun(sql, run, workspace.catalog);
  const removed = await deleteResultsOfRun(sql, run.no);
  await settleRivals(sql, run.no);
  await deleteSpans(sql, run.no);
  await deleteObservations(sql, run.no);
  await saveRun(sql, { ...run, retracted: true, completeAt: null });
  const catalog = await rederive(write, entries);
  return { receipt: receiptOf({ removed }, { runId: run.id, catalog }), changed: true };
}

/** Deletes the result from every run that reported it, so that no rival takes its place. */
export async function deleteResult(write: Write, { check, at, segment }: ResultRef): Promise<Written> {
  const { entryNo, checkNo } = await findCheck(write, check);
  if ((await deleteResultsAt(write.sql, { entryNo, checkNo, at, segment: segment ?? null })) === 0) {
    const warnings = [{ path: "at", message: "the check has no result at this time and segment" }];
    return { receipt: receiptOf({}, { warnings }), changed: false };
  }
  return { receipt: receiptOf({ removed: 1 }, { catalog: await rederive(write, [entryNo]) }), changed: true };
}

async function findCheck({ workspace }: Write, id: string): Promise<{ entryNo: number; checkNo: number }> {
  const parsed = parseNestedId(id);
  const entryNo = parsed && workspace.numberOf({ kind: "ASSET", id: parsed.asset });
  if (parsed?.place.check !== undefined && entryNo !== undefined) {
    await workspace.load([entryNo]);
    const entry = workspace.numbered(entryNo);
    const known = entry.contents.checks.length;
    const checkNo = entry.checkNo(parsed.place.check, entry.attributeAt(parsed.place));
    if (checkNo < known) return { entryNo, checkNo };
  }
  throw InputError.at(
    "check",
    `no check has the id "${id}"; write it as <asset>@<key> or <asset>#<attribute>@<key>`,
  );
}

async function rederive(write: Write, numbers: number[]): Promise<ChangeCounts> {
  const { workspace } = write;
  await workspace.load(numbers);
  await observeAgain(
    write,
    numbers.map((no) => workspace.numbered(no)),
  );
  const { counts } = await workspace.save();
  await refreshFacts(write, numbers);
  return counts;
}
