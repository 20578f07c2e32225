import type { FieldPolicy, Reference, StoreObject } from "@apollo/client/cache";
import { mergeIfConsistent } from "./merge.js";

type Item = Reference | StoreObject;

interface Connection {
  nodes?: Item[];
  edges?: { cursor?: string; node?: Item }[];
  pageInfo?: {
    hasPreviousPage?: boolean;
    hasNextPage?: boolean;
    startCursor?: string | null;
    endCursor?: string | null;
  };
}

const PAGING = ["first", "after", "last", "before"] as const;
type Paging = Record<(typeof PAGING)[number], unknown>;

interface Page {
  paging: Paging;
  /** A field such as `failingRows` can be null. */
  connection: Connection | null;
}

/** In the order in which they were written. */
interface Pages {
  __pages: Page[];
}

function pagingOf(args: Record<string, unknown> | null): Paging {
  const { first = null, after = null, last = null, before = null } = args ?? {};
  return { first, after, last, before };
}

function pageAt(pages: Page[], wanted: Paging): Page | undefined {
  return pages.find(({ paging }) => PAGING.every((name) => paging[name] === wanted[name]));
}

/** A page with those that continue it at either end, in the order of the list. */
function chainOf(pages: Page[], page: Page): Page[] {
  const chain = [page];
  const unchained = (matches: (paging: Paging) => boolean): Page | undefined =>
    pages.findLast((other) => matches(other.paging) && !chain.includes(other));

  for (let end: Page | undefined = page; end;) {
    const { pageInfo, edges }: Connection = end.connection ?? {};
    const cursor = pageInfo?.endCursor ?? edges?.at(-1)?.cursor;
    end = unchained(({ after, last }) => after === cursor && last === null);
    if (end) chain.push(end);
  }
  for (let start: Page | undefined = page; start;) {
    const { pageInfo, edges }: Connection = start.connection ?? {};
    const cursor = pageInfo?.startCursor ?? edges?.[0]?.cursor;
    start = unchained(({ before, last }) => before === cursor && last !== null);
    if (start) chain.unshift(start);
  }
  return chain;
}

/** Nothing if a page was fetched without these items, since a list with a gap would look whole. */
function itemsOf<One>(
  lists: (One[] | undefined)[],
  nodeOf: (item: One) => Item | undefined,
  canRead: (node: Item) => boolean,
): One[] | undefined {
  if (!lists.every((list) => list !== undefined)) return undefined;
  // An item whose rank changed between two requests can be on both pages.
  const seen = new Set<unknown>();
  return lists.flat().filter((item) => {
    const node = nodeOf(item);
    if (node?.__ref === undefined) return true;
    const isNew = !seen.has(node.__ref);
    seen.add(node.__ref);
    return isNew && canRead(node);
  });
}

function pageInfoOf(chain: Connection[], own: Connection["pageInfo"]): Connection["pageInfo"] {
  const infos = chain.map(({ pageInfo }) => pageInfo);
  return (
    own && {
      ...own,
      hasPreviousPage: infos[0]?.hasPreviousPage,
      hasNextPage: infos.at(-1)?.hasNextPage,
      // An empty page has no cursors.
      startCursor: infos.find((info) => info?.startCursor !== null)?.startCursor ?? own.startCursor,
      endCursor: infos.findLast((info) => info?.endCursor !== null)?.endCursor ?? own.endCursor,
    }
  );
}

/**
 * Keeps each page under its own arguments, and reads it joined to those that `fetchMore` added before or after it.
 * Apollo's `relayStylePagination` would not join `nodes`, and would answer `last: 5` with a cached `first: 5`.
 */
export const pagination: FieldPolicy<Pages, Connection | null, Connection | null> = {
  keyArgs: (args) => [
    ...Object.keys(args ?? {})
      .filter((name) => !PAGING.some((paging) => paging === name))
      .sort(),
    "@connection",
    ["key"],
  ],

  merge(existing, incoming, { args }) {
    const pages = existing?.__pages ?? [];
    const paging = pagingOf(args);
    const earlier = pageAt(pages, paging);
    // A page that is fetched again starts its list anew, so that no stale page follows a fresh one.
    const outdated = earlier ? chainOf(pages, earlier) : [];
    const connection = mergeIfConsistent(earlier?.connection, incoming) as Connection | null;
    return { __pages: [...pages.filter((page) => !outdated.includes(page)), { paging, connection }] };
  },

  read(existing, { args, canRead }) {
    const pages = existing?.__pages ?? [];
    const page = pageAt(pages, pagingOf(args));
    if (!page?.connection) return page?.connection;
    const chain = chainOf(pages, page);
    const connections = chain.map(({ connection }) => connection ?? {});
    return {
      ...page.connection,
      // Totals come from the page that was fetched last.
      ...pages.findLast((one) => chain.includes(one))?.connection,
      nodes: itemsOf(
        connections.map(({ nodes }) => nodes),
        (node) => node,
        canRead,
      ),
      edges: itemsOf(
        connections.map(({ edges }) => edges),
        ({ node }) => node,
        canRead,
      ),
      pageInfo: pageInfoOf(connections, page.connection.pageInfo),
    };
  },
};
