import { Webhook } from "standardwebhooks";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { Channels } from "../../src/alerts/delivery/channels.js";
import { AlertSender } from "../../src/alerts/delivery/sender.js";
import { leaseNext } from "../../src/store/queries/outbox.js";
import { EVERYTHING, HOUR, LOW, scoring, SECRET, until, useAlerts } from "./support.js";

const world = useAlerts();
const { rules, report, alerts, delivered } = world;

const paths = () => world.receiver.requests.map(({ path }) => path);
const refuse = (status, headers = {}) =>
  (world.receiver.answer = (response) => response.writeHead(status, headers).end());

/** Moves the clock, and gives how many requests have arrived once a sender has tried what is due. */
async function requestsAfter(seconds) {
  world.now += seconds * 1000;
  const log = { fault: (error) => expect.unreachable(error), event: () => {} };
  const sender = new AlertSender({ ...world.server.assay, clock: world.clock, log, attempts: {} });
  await sender.dispatch();
  await sender.stop();
  return world.receiver.requests.length;
}

describe("a message", () => {
  it("is signed as Standard Webhooks specifies", async () => {
    await rules(LOW);
    await report(scoring(50, { attribute: "größe" }));
    await delivered();
    const [{ body, headers, json }] = world.receiver.requests;
    expect(new Webhook(SECRET).verify(body, headers)).toEqual(json);
    expect(() => new Webhook(SECRET).verify(body.replace("50", "99"), headers)).toThrow("signature");
  });

  it("has a signature for each secret, and none without one", async () => {
    const next = `whsec_${Buffer.alloc(24, "next").toString("base64")}`;
    const ASSAY_CHANNELS = `hook=webhook:${world.receiver.url}`;
    await new Channels({ ASSAY_CHANNELS, ASSAY_WEBHOOK_SECRET: `${SECRET},${next}` }).sendTest("hook");
    await new Channels({ ASSAY_CHANNELS }).sendTest("hook");
    const [both, none] = world.receiver.requests;
    for (const secret of [SECRET, next])
      expect(new Webhook(secret).verify(both.body, both.headers)).toEqual(both.json);
    expect(none.headers).not.toHaveProperty("webhook-signature");
  });

  it("is signed with its channel's own secret alone, if it has one", async () => {
    const own = `whsec_${Buffer.alloc(32, "own").toString("base64")}`;
    const ASSAY_CHANNELS = `pager=webhook:${world.receiver.url},hook=webhook:${world.receiver.url}`;
    const channels = new Channels({ ASSAY_CHANNELS, ASSAY_WEBHOOK_SECRET: `${SECRET},Pager=${own}` });
    for (const name of ["pager", "hook"]) await channels.sendTest(name);
    const [pager, hook] = world.receiver.requests;
    for (const [{ body, headers, json }, right, wrong] of [
      [pager, own, SECRET],
      [hook, SECRET, own],
    ]) {
      expect(new Webhook(right).verify(body, headers)).toEqual(json);
      expect(() => new Webhook(wrong).verify(body, headers)).toThrow("signature");
    }
    expect(new Channels({ ASSAY_CHANNELS, ASSAY_WEBHOOK_SECRET: `pager=${own}` }).unsigned).toEqual(["hook"]);
  });

  it("keeps users' text plain in Slack, and within its limits", async () => {
    const columns = (passed) =>
      ["a", "b", "c"].map((name) => scoring(passed, { check: name + "&".repeat(500) }));
    await world.server.apply({
      assets: [{ id: "orders", name: "<!channel>\n*R&D*" }],
      alertRules: [{ ...LOW, channel: "chat" }],
    });
    await report(...columns(100));
    await report(...columns(50));
    const [{ text, blocks, mrkdwn }] = await delivered();
    expect(text).toMatch(/^Alert: &lt;!channel&gt; \*R&amp;D\* fell from 100 to 50/);
    expect(text).not.toMatch(/[<>]|&(?!amp;|lt;|gt;)/);
    expect(text.length).toBeLessThanOrEqual(3000);
    expect([mrkdwn, blocks[0].text]).toEqual([false, { type: "plain_text", text, emoji: false }]);
  });
});

describe("a failed delivery", () => {
  it("loses nothing while the receiver is down, and keeps the order", async () => {
    await rules(LOW);
    await world.receiver.stop();
    for (const passed of [50, 100, 40]) await report(scoring(passed));
    await requestsAfter(0);
    await world.receiver.restart();
    expect((await alerts())[0]).toMatchObject({
      deliveredAt: null,
      deliveryError: "Cannot reach the receiver: ECONNREFUSED",
    });
    world.now += HOUR;
    expect((await delivered()).map(({ data }) => data.score.after)).toEqual([50, 100, 40]);
    expect((await alerts())[0]).toMatchObject({ deliveredAt: expect.any(String), deliveryError: null });
  });

  it("is tried again after ever longer waits, under one id", async () => {
    await rules(LOW);
    await report(scoring(50));
    refuse(500);
    const counts = [];
    for (const seconds of [0, 0.5, 0.5, 1, 1, 3, 1]) counts.push(await requestsAfter(seconds));
    expect(counts).toEqual([1, 1, 2, 2, 3, 3, 4]);
    expect(new Set(world.receiver.requests.map(({ headers }) => headers["webhook-id"])).size).toBe(1);
  });

  it.each([
    ["seconds", () => "600"],
    ["a date", () => new Date(Date.now() + 600_000).toUTCString()],
  ])("holds back its whole channel for a Retry-After in %s", async (_, header) => {
    await rules({ ...LOW, subject: EVERYTHING, eachAsset: true });
    await report(scoring(50), scoring(50, { asset: "payments" }));
    refuse(429, { "retry-after": header() });
    expect([await requestsAfter(0), await requestsAfter(540), await requestsAfter(61)]).toEqual([1, 1, 2]);
  });

  it("is taken over once the lease of a sender that died has ended", async () => {
    await rules(LOW);
    await report(scoring(50));
    await world.server.assay.store.aside((sql) =>
      leaseNext(sql, "hook", { now: world.now, leaseEnd: world.now + 15_000 }),
    );
    expect([await requestsAfter(14), await requestsAfter(1)]).toEqual([0, 1]);
  });

  it("stops at a 410, says so on each alert, and goes on after a test that succeeds", async () => {
    await rules({ ...LOW, subject: EVERYTHING, eachAsset: true });
    await report(scoring(50), scoring(50, { asset: "payments" }));
    refuse(410);
    for (const seconds of [0, 0, 3600, 3600]) expect(await requestsAfter(seconds)).toBe(1);
    const stopped = {
      deliveredAt: null,
      deliveryError: expect.stringMatching(/410, so it is sent nothing more/),
    };
    expect(await alerts()).toMatchObject([stopped, stopped]);

    world.receiver.reset();
    await world.server.query(`mutation { testChannel(name: "hook") { delivered } }`);
    world.now += HOUR;
    expect((await delivered()).map(({ type }) => type)).toEqual([
      "alert.test",
      "alert.raised",
      "alert.raised",
    ]);
  });

  it.each([
    ["channel_not_found", " (channel_not_found)"],
    ["Cannot POST /services/secretword", ""],
    ["secretword", ""],
    ["no_secretword_here", ""],
    ["a".repeat(100), ""],
  ])("keeps Slack's reason %j only if it is a code", async (body, reason) => {
    const channels = new Channels({ ASSAY_CHANNELS: `chat=slack:${world.receiver.url}/services/secretword` });
    world.receiver.answer = (response) => response.writeHead(404).end(body);
    expect((await channels.sendTest("chat")).error).toBe(`The receiver answered 404${reason}`);
  });

  it("follows no redirect", async () => {
    await rules(LOW);
    await report(scoring(50));
    refuse(307, { location: `${world.receiver.url}/moved` });
    await requestsAfter(0);
    expect(paths()).toEqual(["/hook/s3cret"]);
    expect((await alerts())[0].deliveryError).toMatch(
      /^The receiver answered 307; redirects are not followed/,
    );
  });

  it("ends when the receiver takes too long", async () => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    onTestFinished(() => vi.useRealTimers());
    world.receiver.answer = (response) => (vi.advanceTimersByTime(15_000), response.end());
    expect(await world.server.assay.channels.sendTest("hook")).toBeUndefined();
    world.receiver.answer = () => vi.advanceTimersByTime(30_000);
    expect(await world.server.assay.channels.sendTest("hook")).toEqual({
      error: "The receiver did not answer in time",
    });
  });
});

it("serves writes, reads and other channels while a receiver hangs, and sends nothing twice", async () => {
  let hanging;
  world.receiver.answer = (response, { path }) => (path === "/other" ? response.end() : (hanging = response));
  await rules(LOW);
  await report(scoring(50));
  world.start();
  await until(() => expect(hanging).toBeDefined());

  await world.server.record({ id: "meanwhile", results: [scoring(40)] });
  await rules({ ...LOW, id: "second", channel: "other" });
  world.start();
  await until(async () =>
    expect(await alerts()).toMatchObject([{ deliveredAt: null }, { deliveredAt: expect.any(String) }]),
  );
  // The first attempt is still under way, so none of that waited for it.
  expect(hanging.destroyed).toBe(false);
  expect(paths()).toEqual(["/hook/s3cret", "/other"]);
  expect(world.receiver.requests[1].headers.authorization).toBe(`Basic ${btoa("ana:password")}`);
});

it.each([
  [
    { ASSAY_CHANNELS: "a=slack:https://example.com/1,https://example.com/s3cret?a=b" },
    "entry 2 must look like",
  ],
  [{ ASSAY_CHANNELS: "a=webhook:file:///s3cret" }, "entry 1 must look like"],
  [{ ASSAY_CHANNELS: "a=slack:https://example.com/s3cret,A=webhook:https://example.com" }, "given twice"],
  [{ ASSAY_WEBHOOK_SECRET: "s3cret" }, "must be whsec_"],
  [
    { ASSAY_CHANNELS: "a=webhook:https://example.com", ASSAY_WEBHOOK_SECRET: `s3cret=${SECRET}` },
    "entry 1 names no webhook",
  ],
])("refuses %j without repeating it", (env, words) => {
  expect(() => new Channels(env)).toThrow(words);
  expect(() => new Channels(env)).not.toThrow("s3cret");
});
