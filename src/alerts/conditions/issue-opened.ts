import { formatInstant } from "../../model/time.js";
import type { RequestLoaders } from "../../reads/request-loaders.js";
import type { LiveIssue } from "../../store/queries/alert-facts.js";
import type { Description } from "../payload.js";
import { inline, nameOf } from "../wording.js";
import { checkOf, type Condition } from "./condition.js";

/** A check beneath the subject has an open issue that is not dismissed. Each such issue is a violation. */
export const issueOpened: Condition = {
  async find({ subject }, facts) {
    const issues = await facts.issuesBeneath(subject);
    return issues.map((issue) => ({ issue, describeStart: () => describeIssue(facts.loaders, issue) }));
  },

  async describeEnd(_watch, { loaders }, { checkId, since }) {
    const check = await loaders.subjects.check(checkId ?? "");
    const issue = check && (await loaders.issues.openOf(check));
    const why = check?.mute
      ? `its check is muted until ${formatInstant(check.mute.until)}`
      : "dismissed or no longer watched";
    const fate = issue?.openedAt === since ? `is still open, but ${why}` : "has closed";
    return { summary: `The issue of ${check ? nameOf(check, loaders) : inline(checkId ?? "")} ${fate}.` };
  },
};

async function describeIssue(loaders: RequestLoaders, issue: LiveIssue): Promise<Description> {
  const check = await checkOf(loaders, issue);
  const result = await loaders.results.latestOf(check);
  const summary = `${nameOf(check, loaders)} has an issue, open since ${formatInstant(issue.openedAt)}.`;
  if (!result) return { summary };
  const { message } = await loaders.results.detailsOf(result);
  const particulars = [
    result.outcome,
    result.invalidRecords ? `${result.invalidRecords} of ${result.totalRecords} rows failed` : null,
    message && inline(message),
  ].filter(Boolean);
  return { summary, details: particulars.length > 0 ? [`Latest result: ${particulars.join(", ")}`] : [] };
}
