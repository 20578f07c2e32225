import type { GraphiQLProps } from "graphiql";

const HISTORY_KEYS = ["graphiql:queries", "graphiql:favorites"];

const ownKeys = (): string[] => Object.keys(localStorage).filter((key) => key.startsWith("graphiql:"));

const withoutHeaders = (json: string): string =>
  JSON.stringify(JSON.parse(json), (key, value: unknown) => (key === "headers" ? undefined : value));

/** Local storage, without the headers that GraphiQL's history would store even when it is told to store none. */
export const storage: GraphiQLProps["storage"] = {
  getItem: (key) => localStorage.getItem(key),
  setItem: (key, value) =>
    localStorage.setItem(key, HISTORY_KEYS.includes(key) ? withoutHeaders(value) : value),
  removeItem: (key) => localStorage.removeItem(key),
  clear: () => ownKeys().forEach((key) => localStorage.removeItem(key)),
  get length() {
    return ownKeys().length;
  },
};
