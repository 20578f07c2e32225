import { request } from "./request.js";
import type { TabContent } from "./tabs.js";

const FILES = import.meta.glob<string>("../../../schema/examples/*.graphql", {
  query: "?raw",
  import: "default",
  eager: true,
});

const WEEK_MS = 7 * 24 * 60 * 60 * 1000;
/** The page waits for the checks, so on a slow server it opens without them. */
const LONGEST_WAIT_MS = 2000;
const LOSSES = "{ organization { score { losses(first: 10) { nodes { subject { __typename id } } } } } }";

interface Losses {
  data?: {
    organization?: { score?: { losses?: { nodes: { subject: { __typename: string; id: string } }[] } } };
  };
}

/** The examples, with variables that suit today's date and this server's data. */
export async function loadExamples(): Promise<TabContent[]> {
  const values = {
    since: `${new Date(Date.now() - WEEK_MS).toISOString().slice(0, 10)}T00:00:00Z`,
    checks: await costliestChecks(),
  };
  return Object.values(FILES).map((query) => {
    const used = Object.entries(values).filter(([name]) => query.includes(`$${name}`));
    return { query, variables: used.length > 0 ? JSON.stringify(Object.fromEntries(used), null, 2) : "" };
  });
}

async function costliestChecks(): Promise<string[]> {
  const answer = await request({ query: LOSSES }, { signal: AbortSignal.timeout(LONGEST_WAIT_MS) });
  return ((answer as Losses).data?.organization?.score?.losses?.nodes ?? [])
    .filter(({ subject }) => subject.__typename === "Check")
    .slice(0, 2)
    .map(({ subject }) => subject.id);
}
