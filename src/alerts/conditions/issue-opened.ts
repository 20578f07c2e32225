import { formatInstant } from "../../model/time.js";
import type { View } from "../../rollup/view.js";
import type { LiveIssue } from "../../store/queries/alert-facts.js";
import type { Story } from "../notice.js";
import { inline, nameOf } from "../wording.js";
import { checkOf, type Condition } from "./condition.js";

/** A check beneath the subject has an open issue that is not dismissed. Each such issue is a finding. */
export const issueOpened: Condition = {
  async find({ subject }, facts) {
    const issues = await facts.issuesBeneath(subject);
    return issues.map((issue) => ({ issue, tell: () => tellIssue(facts.view, issue) }));
  },

  async tellEnd(_watch, { view }, { checkId, since }) {
    const check = await view.subjects.check(checkId ?? "");
    const issue = check && (await view.issues.openOf(check));
    const fate =
      issue?.openedAt === since ? `is still open, but dismissed or no longer watched` : "has closed";
    return { summary: `The issue of ${check ? nameOf(check) : inline(checkId ?? "")} ${fate}.` };
  },
};

async function tellIssue(view: View, issue: LiveIssue): Promise<Story> {
  const check = await checkOf(view, issue);
  const result = await view.results.latestOf(check);
  const summary = `${nameOf(check)} has an issue, open since ${formatInstant(issue.openedAt)}.`;
  if (!result) return { summary };
  const { message } = await view.results.detailsOf(result);
  const particulars = [
    result.outcome,
    result.invalidRecords ? `${result.invalidRecords} of ${result.totalRecords} rows failed` : null,
    message && inline(message),
  ].filter(Boolean);
  return { summary, details: particulars.length > 0 ? [`Latest result: ${particulars.join(", ")}`] : [] };
}
