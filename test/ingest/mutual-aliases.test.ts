import { afterAll, beforeAll, expect, it } from "vitest";
import { startAssay } from "../support/assay.js";

let assay;
beforeAll(async () => void (assay = await startAssay()));
afterAll(() => assay.stop());

it("says what to remove when two assets name each other as aliases", async () => {
  const assets = [
    { id: "dw.trips", aliases: ["Trips"] },
    { id: "trips", aliases: ["dw.trips"] },
  ];
  const problems = () => assay.apply({ assets }).catch((error) => error.problems);
  const saying = (index, advice) => [
    { path: `assets[${index}].aliases[0]`, message: expect.stringContaining(advice) },
  ];

  expect(await problems()).toEqual(saying(0, 'remove the entry for "trips" (assets[1])'));
  await assay.apply({ assets: [{ id: "trips" }] });
  expect(await problems()).toEqual(saying(1, 'remove the entry for "dw.trips" (assets[0])'));
  await assay.apply({ assets: [{ id: "dw.trips" }] });
  expect(await problems()).toEqual(saying(1, "assay rename dw.trips trips"));
});
