import { DAY } from "../src/model/time.js";
import { range } from "./dataset.js";
import { connected, type Databases } from "./postgres.js";
import { Server } from "./server.js";
import { type Figures, interleaved } from "./timing.js";

const CHECKS = ["not_null", "unique", "range", "pattern", "relationship"];
const DOMAINS = 20;
const PAGE = 40;

/** Each check has one open issue, and a closed one on each earlier day. Those of a day all opened together. */
const SIZES = { few: { assets: 20, days: 1 }, many: { assets: 1000, days: 20 } };

/** The cheapest statement that could count by each. An issue's row has no dimension or domain, only a check and an asset. */
const BARE_COLUMNS = {
  STATUS: "status",
  ASSIGNEE: "assignee",
  DIMENSION: "asset_no, check_no",
  DOMAIN: "asset_no",
  ASSET: "asset_no",
};

const PAGE_QUERY = `query ($order: QualityIssueOrder, $after: String, $open: Boolean) {
  issues(first: ${PAGE}, orderBy: $order, after: $after, filter: { open: $open }) {
    pageInfo { hasPreviousPage hasNextPage endCursor }
    nodes { id status assignee check { name asset { name score { value } } } }
  }
}`;

interface Answer {
  issues: { nodes: unknown[]; pageInfo: { endCursor: string }; counts: { count: number }[] };
}

/** The catalog and the open issues come through the API. The closed ones are inserted, which saves their results. */
async function load(server: Server, url: string, { assets, days }: typeof SIZES.few): Promise<void> {
  const ids = range(assets).map((index) => `table_${index}`);
  const groups = range(DOMAINS).map((domain) => ({
    kind: "DOMAIN",
    id: `domain_${domain}`,
    owner: `team_${domain}`,
    assets: ids.filter((_, index) => index % DOMAINS === domain),
  }));
  const results = ids.flatMap((asset, index) =>
    CHECKS.map((check) => ({ asset, attribute: "id", check, passed: index % 90, failed: 10 })),
  );
  await server.ask({
    query: `mutation ($run: RunInput!, $catalog: CatalogInput!) {
      recordRun(input: $run) { created } applyCatalog(input: $catalog) { created } }`,
    variables: { run: { id: "failures", results }, catalog: { groups } },
  });
  await connected(url, async (client) => {
    await client.query(`
      INSERT INTO issue (asset_no, check_no, opened_at, closed_at, draft, status, assignee)
      SELECT asset_no, check_no, opened_at - day * ${DAY}::bigint, opened_at - day * ${DAY}::bigint + ${DAY / 2}, false,
        (ARRAY['NEW', 'FIXED', 'EXPECTED'])[day % 3 + 1], CASE WHEN day % 4 = 0 THEN 'team_' || check_no END
      FROM generate_series(${days - 1}, 1, -1) day, issue ORDER BY 3`);
    await client.query("VACUUM ANALYZE");
  });
}

/** The second page, so that it starts at a cursor. */
async function pageReader(
  server: Server,
  order: string,
  open: boolean | null,
): Promise<() => Promise<unknown>> {
  const read = async (after?: string): Promise<Answer["issues"]> =>
    ((await server.ask({ query: PAGE_QUERY, variables: { order, open, after } })) as Answer).issues;
  const after = (await read()).pageInfo.endCursor;
  if ((await read(after)).nodes.length !== PAGE) throw new Error(`The page by ${order} is not full`);
  return () => server.send(JSON.stringify({ query: PAGE_QUERY, variables: { order, open, after } }));
}

async function timeCounts(server: Server, url: string, by: string, columns: string): Promise<Figures> {
  const operation = { query: `{ issues { counts(by: ${by}) { key count } } }` };
  const { counts } = ((await server.ask(operation)) as Answer).issues;
  const total = counts.reduce((sum, { count }) => sum + count, 0);
  const { assets, days } = SIZES.many;
  if (total !== assets * days * CHECKS.length) throw new Error(`The counts by ${by} add up to ${total}`);
  return connected(url, (client) =>
    interleaved({
      tasks: {
        assay: () => server.send(JSON.stringify(operation)),
        bare: () => client.query(`SELECT ${columns}, count(*) FROM issue GROUP BY ${columns}`),
      },
      rounds: 21,
      warmUps: 3,
    }),
  );
}

/** Pages of 100,000 issues beside those of 100, and counts beside a bare GROUP BY. */
export async function inbox(
  databases: Databases,
): Promise<Record<"pages" | "counts", Record<string, Figures>>> {
  const started: Server[] = [];
  const start = async (size: keyof typeof SIZES): Promise<Server> => {
    const url = await databases.create(`bench_inbox_${size}`);
    const server = await Server.startAssay(["--database-url", url]);
    started.push(server);
    await load(server, url, SIZES[size]);
    return server;
  };
  try {
    const [few, many] = [await start("few"), await start("many")];
    const pages: Record<string, Figures> = {};
    for (const order of ["NEWEST", "OLDEST", "ATTENTION"]) {
      for (const open of [null, true]) {
        const tasks = { many: await pageReader(many, order, open), few: await pageReader(few, order, open) };
        pages[open ? `${order}, open` : order] = await interleaved({ tasks, rounds: 41, warmUps: 10 });
      }
    }
    const counts: Record<string, Figures> = {};
    for (const [by, columns] of Object.entries(BARE_COLUMNS))
      counts[by] = await timeCounts(many, databases.urlOf("bench_inbox_many"), by, columns);
    return { pages, counts };
  } finally {
    await Promise.all(started.map((server) => server.stop()));
    for (const size of Object.keys(SIZES)) await databases.drop(`bench_inbox_${size}`);
  }
}
