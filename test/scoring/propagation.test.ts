import { expect, test } from "vitest";
import { estateOf, table } from "./estate.js";

const over = (...upstream) => ({ kind: "DASHBOARD", upstream });

const diamond = {
  raw: table(0),
  low: table(80, { upstream: ["raw"] }),
  high: table(100),
  view: { kind: "VIEW", upstream: ["low"] },
  board: over("low", "view", "high"),
};

test("a dashboard takes the mean of the first scored asset on each path, each once", () => {
  expect(estateOf({ assets: diamond }).step("board")).toMatchObject({ value: 90, status: "PROPAGATED" });
});

test("or their minimum", () => {
  expect(estateOf({ assets: diamond, settings: { propagation: "MINIMUM" } }).score("board")).toBe(80);
});

test("an untested view has no score, OTHER never has one, and a score of one's own wins", () => {
  const estate = estateOf({
    assets: { ...diamond, other: table(10, { kind: "OTHER" }), own: table(30, over("high")) },
  });
  expect(estate.step("view")).toMatchObject({ value: null, status: "NO_CHECKS" });
  expect(estate.step("other")).toMatchObject({ value: null, status: "NOT_SCORABLE" });
  expect(estate.step("own")).toMatchObject({ value: 30, status: "CALCULATED" });
});

test("every dashboard on a cycle finds all that lies beyond it", () => {
  const estate = estateOf({
    assets: { x: table(60), y: table(100), a: over("b", "x"), b: over("a", "y", "b") },
  });
  expect(["a", "b", "organization"].map((id) => estate.score(id))).toEqual([80, 80, 80]);
});

test("a chain of 5,000 assets carries a score to its end", () => {
  const chain = Array.from({ length: 5000 }, (_, index) => [`n${index + 1}`, over(`n${index}`)]);
  const estate = estateOf({ assets: { n0: table(70), ...Object.fromEntries(chain) } });
  expect(estate.score("n5000")).toBe(70);
  expect(estate.score("organization")).toBe(70);
});
