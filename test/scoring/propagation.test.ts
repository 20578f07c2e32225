import { expect, test } from "vitest";
import { catalogOf, table } from "./catalog.js";

const over = (...upstream) => ({ kind: "DASHBOARD", upstream });

const diamond = {
  raw: table(0),
  low: table(80, { upstream: ["raw"] }),
  high: table(100),
  view: { kind: "VIEW", upstream: ["low"] },
  loader: over("low", "view", "high"),
};

test("a dashboard takes the mean of the first scored asset on each path, each once", () => {
  expect(catalogOf({ assets: diamond }).step("loader")).toMatchObject({ value: 90, status: "PROPAGATED" });
});

test("or their minimum", () => {
  expect(catalogOf({ assets: diamond, settings: { propagation: "MINIMUM" } }).score("loader")).toBe(80);
});

test("an untested view has no score, OTHER never has one, and a score of one's own wins", () => {
  const catalog = catalogOf({
    assets: { ...diamond, other: table(10, { kind: "OTHER" }), own: table(30, over("high")) },
  });
  expect(catalog.step("view")).toMatchObject({ value: null, status: "NO_CHECKS" });
  expect(catalog.step("other")).toMatchObject({ value: null, status: "NOT_SCORABLE" });
  expect(catalog.step("own")).toMatchObject({ value: 30, status: "CALCULATED" });
});

test("every dashboard on a cycle finds all that lies beyond it", () => {
  const catalog = catalogOf({
    assets: { x: table(60), y: table(100), a: over("b", "x"), b: over("a", "y", "b") },
  });
  expect(["a", "b", "organization"].map((id) => catalog.score(id))).toEqual([80, 80, 80]);
});

test("a chain of 5,000 assets carries a score to its end", () => {
  const chain = Array.from({ length: 5000 }, (_, index) => [`n${index + 1}`, over(`n${index}`)]);
  const catalog = catalogOf({ assets: { n0: table(70), ...Object.fromEntries(chain) } });
  expect(catalog.score("n5000")).toBe(70);
  expect(catalog.score("organization")).toBe(70);
});
