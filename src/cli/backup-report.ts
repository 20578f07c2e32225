import { sum } from "../model/collections.js";
import type { RowCounts } from "../store/backup/format.js";
import { count } from "./wording.js";

export function describeRows(rows: RowCounts): string {
  const all = sum(Object.values(rows), (amount) => amount);
  return `${count(rows.result ?? 0, "result")} of ${count(rows.run ?? 0, "run")} (${count(all, "row")} in all)`;
}
