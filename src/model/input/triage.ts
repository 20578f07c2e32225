import { z } from "zod";
import { ISSUE_STATUSES } from "../vocabulary.js";
import { listOf, name, oneOf, text } from "./fields.js";

export const MAX_TRIAGED_ISSUES = 1000;

const changes = {
  status: oneOf(ISSUE_STATUSES).nullish(),
  assignee: name.nullish(),
  note: text.nullish(),
};

export const triageSchema = z.object({ id: text, ...changes });

export const bulkTriageSchema = z.object({
  ids: listOf(text).max(
    MAX_TRIAGED_ISSUES,
    `must have at most ${MAX_TRIAGED_ISSUES} issues; send them in parts`,
  ),
  ...changes,
});

export const commentSchema = z.object({ id: text, text: text.regex(/\S/, "must not be blank") });

export type TriageInput = z.output<typeof triageSchema>;
export type BulkTriageInput = z.output<typeof bulkTriageSchema>;
export type CommentInput = z.output<typeof commentSchema>;
