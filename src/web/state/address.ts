import { useMemo, useSyncExternalStore } from "react";

// The query string holds the whole state, so every view can be shared, and the page works under any path.

export type Params = Record<string, string | string[] | null | undefined>;

/** These stay as one moves from page to page. */
const CONTROLS = ["model", "asOf", "days"];

function subscribe(onChange: () => void): () => void {
  window.addEventListener("popstate", onChange);
  return () => window.removeEventListener("popstate", onChange);
}

export function useAddress(): URLSearchParams {
  const search = useSyncExternalStore(subscribe, () => location.search);
  return useMemo(() => new URLSearchParams(search), [search]);
}

/** A value from the address, unless it is not one of those allowed. */
export function oneOf<Value extends string>(
  text: string | null,
  allowed: readonly Value[],
): Value | undefined {
  return allowed.find((value) => value === text);
}

/** The address of the same page with some values changed. An empty one is left out. */
export function changed(address: URLSearchParams, params: Params): string {
  const next = new URLSearchParams(address);
  for (const [name, value] of Object.entries(params)) {
    next.delete(name);
    for (const one of [value ?? []].flat()) if (one !== "") next.append(name, one);
  }
  return next.size > 0 ? `?${next}` : "./";
}

/** The address of another page. */
export function addressOf(address: URLSearchParams, params: Params): string {
  const controls = Object.fromEntries(CONTROLS.map((name) => [name, address.get(name)]));
  return changed(new URLSearchParams(), { ...params, ...controls });
}

export function go(href: string, { replace = false } = {}): void {
  history[replace ? "replaceState" : "pushState"](null, "", href);
  window.dispatchEvent(new PopStateEvent("popstate"));
}

/** For a filter or a selection, each step of which should not need a press of Back. */
export function setParams(params: Params): void {
  go(changed(new URLSearchParams(location.search), params), { replace: true });
}
