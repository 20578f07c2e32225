import { isExample, type Link, type Tab } from "./tabs.js";

const EXAMPLE = "example";

/** A link has `query` and `variables` in its fragment, or else after a question mark. */
export function linkInAddress(): Link | undefined {
  const params = [location.hash, location.search]
    .map((part) => new URLSearchParams(part.slice(1)))
    .find((params) => params.get("query"));
  if (!params) return undefined;
  return {
    query: params.get("query"),
    variables: params.get("variables"),
    isExample: history.state === EXAMPLE,
  };
}

/** Makes the address a link to the tab. A fragment is never sent, so no server limits its length or logs it. */
export function showInAddress(tab: Tab): void {
  const { query, variables } = tab;
  const params = new URLSearchParams({ query: query ?? "", ...(variables && { variables }) });
  history.replaceState(isExample(tab) ? EXAMPLE : null, "", `${location.pathname}#${params.toString()}`);
}
