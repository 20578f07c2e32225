import { refreshLatest } from "../store/queries/entries.js";
import type { Write } from "./write.js";

/** Updates what follows from the facts of these entries, and stamps them with the write's revision. */
export async function refreshFacts({ sql, revision }: Write, entries: Iterable<number>): Promise<void> {
  const numbers = [...entries];
  if (numbers.length > 0) await refreshLatest(sql, numbers, revision);
}
