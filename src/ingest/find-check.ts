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
  const entry = workspace.numbered(entryNo);
  const known = entry.contents.checks.length;
  const checkNo = entry.checkNo(parsed.place.check, entry.attributeAt(parsed.place));
  return checkNo < known ? { entryNo, checkNo } : undefined;
}
