/** Every node of a list, read a page at a time. `read` gets the paging arguments and returns the connection. */
export async function allPages(size: number, read) {
  const found: unknown[] = [];
  let after = null;
  do {
    const { nodes, pageInfo } = await read(`first: ${size}, after: ${JSON.stringify(after)}`);
    found.push(...nodes);
    after = pageInfo.hasNextPage ? pageInfo.endCursor : null;
  } while (after !== null);
  return found;
}

export const PAGE_INFO = "pageInfo { hasNextPage endCursor }";
