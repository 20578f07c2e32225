import { gzipSync } from "node:zlib";
import { afterAll, beforeAll, beforeEach, expect, it } from "vitest";
import { startAssay } from "../support/assay.js";
import { lineageEvent, refusal, send } from "./support.js";

let assay;
beforeAll(async () => void (assay = await startAssay()));
beforeEach(() => assay.reset());
afterAll(() => assay.stop());

const GZIP = { "content-encoding": "gzip" };
const post = (path, body, headers = {}) => send(new URL(`/api/v1/${path}`, assay.url), { body, headers });

async function storedRuns() {
  const { pipelines } = await assay.query("{ pipelines { nodes { runs { nodes { key } } } } }");
  return pipelines.nodes.flatMap(({ runs }) => runs.nodes.map(({ key }) => key)).sort();
}

it("takes one gzipped event, with a charset and a closing slash", async () => {
  const headers = { ...GZIP, "content-type": "application/json; charset=UTF-8" };
  expect((await post("lineage/", gzipSync(JSON.stringify(lineageEvent("a"))), headers)).status).toBe(200);
  expect(await storedRuns()).toEqual(["a"]);
});

it.each([[[]], [["a", "b"]]])("takes the batch %j, and takes it again", async (keys) => {
  for (let attempt = 0; attempt < 2; attempt++) {
    const { status, text } = await post("lineage/batch", keys.map(lineageEvent));
    expect([status, JSON.parse(text)]).toMatchObject([
      200,
      { status: "success", summary: { received: keys.length, successful: keys.length, failed: 0 } },
    ]);
  }
  expect(await storedRuns()).toEqual(keys);
});

it("names the place and the field of each bad event in a batch", async () => {
  const batch = [null, lineageEvent("good"), { ...lineageEvent("bad"), run: {} }];
  expect((await post("lineage/batch", batch)).failed_events).toEqual([
    { index: 0, reason: "the event: is required", retriable: false },
    { index: 2, reason: "run.runId: is required", retriable: false },
  ]);
  expect(await storedRuns()).toEqual(["good"]);
});

const tooLarge = Buffer.concat(Array(65).fill(gzipSync(Buffer.alloc(2 ** 20, " "))));
const cutShort = gzipSync(JSON.stringify(lineageEvent("a"))).subarray(0, 40);

it.each([
  ["broken JSON", "lineage", "{", {}, refusal(400, "BAD_REQUEST", "could not be read")],
  ["gzip that is cut short", "lineage", cutShort, GZIP, refusal(400, "BAD_REQUEST", "could not be read")],
  ["an unknown encoding", "lineage", {}, { "content-encoding": "lz4" }, refusal(415, "BAD_REQUEST", "lz4")],
  [
    "a bad field",
    "lineage",
    { ...lineageEvent("a"), outputs: 1 },
    {},
    refusal(400, "BAD_REQUEST", "outputs:"),
  ],
  ["too much once unpacked", "lineage/batch", tooLarge, GZIP, refusal(413, "LIMIT_EXCEEDED", "64 MB")],
  [
    "too many events",
    "lineage/batch",
    Array(50_001).fill({}),
    {},
    refusal(400, "BAD_REQUEST", "50000 events"),
  ],
])("refuses %s", async (_, path, body, headers, expected) => {
  expect(await post(path, body, headers)).toMatchObject(expected);
  expect(await storedRuns()).toEqual([]);
});
