import fc from "fast-check";
import { expect } from "vitest";
import { InputError } from "../../src/model/errors.js";
import { runSchema } from "../../src/model/input/run.js";
import { plan, textOf } from "./fixtures.js";

const ODD_VALUES = [
  undefined,
  null,
  true,
  0,
  -1,
  0.5,
  1e300,
  "",
  " ",
  "x",
  "a\0b",
  "__proto__",
  [],
  [null],
  [[]],
  {},
  { a: {} },
];
const ODD_TEXTS = ["", "\n", '"', ",", ";", "\t", "-1", "\0", "{", "]", ":", "1e999", "99/99/9999"];

function placesIn(value, path = []) {
  const inner = typeof value === "object" && value !== null ? Object.entries(value) : [];
  return inner.flatMap(([key, item]) => [[...path, key], ...placesIn(item, [...path, key])]);
}

function mutated(content, { how, where, odd }) {
  const places = placesIn(content);
  if (how > 1 && places.length > 0) {
    const copy = structuredClone(content);
    const path = places[where % places.length];
    path.slice(0, -1).reduce((holder, key) => holder[key], copy)[path.at(-1)] =
      ODD_VALUES[odd % ODD_VALUES.length];
    return copy;
  }
  const text = textOf(content);
  const at = where % (text.length + 1);
  return (
    text.slice(0, at) + (how === 0 ? "" : ODD_TEXTS[odd % ODD_TEXTS.length] + text.slice(at + (odd % 3)))
  );
}

const mutation = fc.record({
  file: fc.nat(99),
  how: fc.nat(9),
  where: fc.noBias(fc.nat(99_999)),
  odd: fc.nat(999),
});

/** Damages valid files in many seeded ways. Each import must give valid runs or a refusal, and never a crash. */
export async function expectRunOrRefusal(files, options = {}) {
  expect((await plan(files, options)).some(({ run }) => run)).toBe(true);
  const names = Object.keys(files);
  const property = fc.asyncProperty(fc.array(mutation, { minLength: 1, maxLength: 3 }), async (mutations) => {
    const damaged = { ...files };
    for (const one of mutations) {
      const name = names[one.file % names.length];
      damaged[name] = mutated(damaged[name], one);
    }
    const batches = await plan(damaged, options).catch((error) => {
      if (!(error instanceof InputError) || error.problems.length === 0) throw error;
      return [];
    });
    for (const { run } of batches) if (run) runSchema.parse(run);
  });
  await fc.assert(property, { seed: Number(process.env.ASSAY_PROPERTY_SEED ?? 1), numRuns: 400 });
}
