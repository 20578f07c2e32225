import { parseNestedId } from "../model/ids.js";
import type { Workspace } from "./catalog/workspace.js";

interface CheckNumbers {
  entryNo: number;
  checkNo: number;
}

export async function findCheck(workspace: Workspace, id: string): Promise<CheckNumbers | undefined> {
  const parsed = parseNestedId(id);
  const entryNo = parsed && workspace.numberOf({ kind: "ASSET", id: parsed.asset });
  if (parsed?.place.check === undefined || entryNo === undefined) return undefined;
  await workspace.load([entryNo]);
  const checkNo = workspace.numbered(entryNo).find(parsed.place);
  return checkNo === undefined ? undefined : { entryNo, checkNo };
}

/** Loads their assets together. */
export async function findChecks(
  workspace: Workspace,
  ids: readonly string[],
): Promise<(CheckNumbers | undefined)[]> {
  const assets = ids.flatMap((id) => parseNestedId(id)?.asset ?? []);
  await workspace.loadNamed(assets.map((id) => ({ kind: "ASSET", id })));
  return Promise.all(ids.map((id) => findCheck(workspace, id)));
}
