import type { Span } from "../model/time.js";
import { refreshLatest } from "../store/queries/read-model.js";
import { refreshIssues } from "./issues.js";
import type { Write } from "./write.js";

/**
 * The last step of a write: updates what follows from facts, and stamps their entries with the write's revision.
 * `touched` gives, for each entry whose facts changed, the span of time in which they did. Those in
 * `advanced` already have their latest results and their stamp.
 */
export async function refresh(
  write: Write,
  touched: ReadonlyMap<number, Span>,
  advanced?: ReadonlySet<number>,
): Promise<void> {
  const outdated = [...touched.keys()].filter((no) => !advanced?.has(no));
  if (outdated.length > 0) await refreshLatest(write.sql, outdated, write.revision);
  await refreshIssues(write, touched);
}
