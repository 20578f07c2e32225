import type { TabsState } from "@graphiql/react";

export type Tab = TabsState["tabs"][number];
export type TabContent = Pick<Tab, "query" | "variables">;

export interface Link extends TabContent {
  /** The page wrote this address itself, for an example whose variables may be out of date by now. */
  isExample: boolean;
}

const contentOf = ({ query, variables }: TabContent): string =>
  JSON.stringify([query || "", variables || ""]);

/** An example's id is its content, so an edit makes it the user's own tab. */
export const isExample = (tab: Tab): boolean => tab.id === contentOf(tab);

/**
 * GraphiQL opens what it finds in local storage. This puts there fresh examples, the user's own tabs and the link's
 * tab, and chooses the one to show.
 */
export function prepareTabs(examples: TabContent[], link: Link | undefined): void {
  const stored = storedTabs();
  const fresh = examples.map((example) => tabOf(example, contentOf(example)));
  const own = stored.tabs.filter((tab) => !isExample(tab) && !fresh.some(({ id }) => id === contentOf(tab)));
  // An edited example still has the example's id.
  const tabs = [...fresh, ...own.map((tab, index) => tabOf(tab, `own-${index}`))];

  const last = stored.tabs[stored.activeTabIndex];
  const wanted = link ?? (last && { ...last, isExample: isExample(last) });
  let active = tabs.find(
    (tab) => wanted && (wanted.isExample ? tab.query === wanted.query : contentOf(tab) === contentOf(wanted)),
  );
  if (!active && link && !link.isExample) tabs.push((active = tabOf(link, "link")));
  active ??= tabs[0] as Tab;

  localStorage.setItem("graphiql:tabState", JSON.stringify({ tabs, activeTabIndex: tabs.indexOf(active) }));
  localStorage.setItem("graphiql:query", active.query ?? "");
  localStorage.setItem("graphiql:variables", active.variables ?? "");
  // Version 0.1 stored the headers, with any token in them.
  localStorage.removeItem("graphiql:headers");
}

function storedTabs(): TabsState {
  try {
    const { tabs, activeTabIndex } = JSON.parse(localStorage.getItem("graphiql:tabState") ?? "") as TabsState;
    return { tabs: tabs.map((tab) => tabOf(tab, tab.id)), activeTabIndex };
  } catch {
    return { tabs: [], activeTabIndex: 0 };
  }
}

function tabOf({ query, variables }: TabContent, id: string): Tab {
  const operationName = /^[ \t]*(?:query|mutation)\s+(\w+)/m.exec(query ?? "")?.[1] ?? null;
  const title = operationName ?? "<untitled>";
  return {
    id,
    hash: "",
    title,
    operationName,
    query,
    variables: variables ?? null,
    headers: null,
    response: null,
  };
}
