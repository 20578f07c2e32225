import { instant } from "./input/fields.js";
import { formatInstant, type Instant } from "./time.js";

// An issue's id is a check and a moment. It stays good when a late result moves the issue's start.

export function issueId(checkId: string, at: Instant): string {
  return `${checkId}@${formatInstant(at)}`;
}

export function parseIssueId(id: string): { check: string; at: Instant } | undefined {
  const split = id.lastIndexOf("@");
  const { data: at } = instant.safeParse(id.slice(split + 1).toUpperCase());
  return at === undefined ? undefined : { check: id.slice(0, split), at };
}
