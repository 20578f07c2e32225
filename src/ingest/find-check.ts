import { parseNestedId } from "../model/ids.js";
import type { Workspace } from "./catalog/workspace.js";

export async function findCheck(
  workspace: Workspace,
  id: string,
): Promise<{ entryNo: number; checkNo: number } | undefined> {
  const parsed = parseNestedId(id);
  const entryNo = parsed && workspace.numberOf({ kind: "ASSET", id: parsed.asset });
  if (parsed?.place.check === undefined || entryNo === undefined) return undefined;
  await workspace.load([entryNo]);
  const checkNo = workspace.numbered(entryNo).find(parsed.place);
  return checkNo === undefined ? undefined : { entryNo, checkNo };
}
