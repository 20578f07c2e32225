import { afterAll, beforeAll, beforeEach, expect, it, onTestFinished } from "vitest";
import { Channels } from "../../src/alerts/delivery/channels.js";
import { LOGIN, startMailServer } from "../support/mail-server.js";
import { LOW, scoring, until, useAlerts } from "./support.js";

const [ANA, BEN] = ["ana+alerts@example.com", "ben@example.com"];
const USER = `${LOGIN.username}:${encodeURIComponent(LOGIN.password)}@`;
const MAILBOXES = `from=assay@example.com&to=${ANA}&to=ben@EXAMPLE.com`;
const trusting = ({ host, caFile }, scheme = "smtp") =>
  `${scheme}://${USER}${host}?${MAILBOXES}&ca=${caFile}`;
const tryChannel = (address) => new Channels({ ASSAY_CHANNELS: `mail=email:${address}` }).sendTest("mail");

let mail;
beforeAll(async () => void (mail = await startMailServer()));
beforeEach(() => void Object.assign(mail, { messages: [], logins: 0, refuse: {} }));
afterAll(() => mail.stop());
const world = useAlerts(() => `mail=email:${trusting(mail)}`);

const testChannel = async () =>
  (await world.server.query('mutation { testChannel(name: "mail") { delivered error } }')).testChannel;
const waiting = async () => (await world.server.dataSource.query("SELECT FROM delivery")).length;

async function raise() {
  await world.rules({ ...LOW, channel: "mail" });
  await world.report(scoring(50));
}

/** Makes one attempt, once any wait is over, and gives the alert's error. */
async function attempt() {
  world.now += 60_000;
  const loop = world.start();
  await until(() => expect(loop.attempts.failed + loop.attempts.delivered).toBeGreaterThan(0));
  await loop.stop();
  return (await world.alerts())[0].deliveryError;
}

it("mails an alert with its confidence, and its end as a reply, over STARTTLS", async () => {
  await raise();
  await world.report(scoring(100));
  await world.delivered();
  const [raised, resolved] = mail.messages;
  expect(raised).toMatchObject({
    to: [ANA, BEN],
    secure: true,
    subject: "[Assay] Alert: orders scores 50, below the threshold of 90. Confidence is 100.",
    body: expect.stringMatching(/Confidence is 100\.\r\n• not_null on orders.email[^]*Rule low on orders/),
  });
  expect(resolved.subject).toMatch(/^\[Assay\] Resolved: orders rose from 50 to 100/);
  expect(resolved.headers["in-reply-to"]).toBe(raised.headers["message-id"]);
});

it("keeps a name as text, and marks an unverified score at the start of the subject", async () => {
  const name = "<b>é</b> =?utf-8?q?=0A?=\r\nBcc: eve@example.com\r\n.\r\nQUIT";
  await world.server.apply({ assets: [{ id: "orders", name }] });
  await world.report(
    ...["a", "b", "c", "d"].map((check) => ({ asset: "orders", check, outcome: "SKIPPED" })),
  );
  await raise();
  await world.delivered();
  const [{ to, headers, subject, body }] = mail.messages;
  expect([to, headers.bcc, headers["content-type"]]).toEqual([
    [ANA, BEN],
    undefined,
    "text/plain; charset=utf-8",
  ]);
  expect(subject).toContain(
    "[Assay] Alert (unverified): <b>é</b> = ?utf-8?q?=0A?= Bcc: eve@example.com . QUIT scores 50",
  );
  expect(body).toMatch(
    /^<b>é<\/b> =\?utf-8\?q\?=0A\?= Bcc: eve@example.com \. QUIT scores 50.*Unverified: confidence is/,
  );
});

it("retries a 4xx, for the recipients that lack the message", async () => {
  await raise();
  mail.refuse = { data: 451 };
  expect(await attempt()).toBe("The mail server answered 451");
  mail.refuse = { [BEN]: 450 };
  expect(await attempt()).toBe("The mail server answered 450 for recipient 2 of 2");
  expect(await attempt()).toBe("The mail server answered 450 for recipient 2 of 2");
  mail.refuse = {};
  expect(await attempt()).toBeNull();
  expect(mail.messages.map(({ to }) => to)).toEqual([[ANA], [BEN]]);
});

it.each([
  [{ data: 554 }, "554", 0],
  [{ [ANA]: 550 }, "550 for recipient 1 of 2", 1],
  [{ [ANA]: 550, [BEN]: 553 }, "550 for recipient 1, 553 for recipient 2 of 2", 0],
])("does not retry %j, and says so on the alert", async (refuse, answer, received) => {
  await raise();
  mail.refuse = refuse;
  expect(await attempt()).toBe(`The mail server answered ${answer}, so the message is not tried again`);
  expect([await waiting(), mail.messages.length]).toEqual([0, received]);
});

it("tries a refused password once, and keeps the messages until a test succeeds", async () => {
  await raise();
  mail.refuse = { login: 535 };
  const error = await attempt();
  expect(error).toMatch(
    /^The mail server answered 535 \(check the user and password\), so it is sent nothing/,
  );
  expect([await attempt(), mail.logins]).toEqual([error, 1]);
  expect(error).not.toContain("s3cret");
  mail.refuse = {};
  expect(await testChannel()).toEqual({ delivered: true, error: null });
  expect(await attempt()).toBeNull();
  expect(mail.messages.map(({ subject }) => subject.split(":")[0])).toEqual([
    "[Assay] Test",
    "[Assay] Alert",
  ]);
});

it("logs in only over TLS that it trusts, and goes without TLS only when told to", async () => {
  const implicit = await startMailServer({ secure: true });
  const plain = await startMailServer({
    disabledCommands: ["STARTTLS"],
    allowInsecureAuth: true,
    authOptional: true,
  });
  onTestFinished(() => Promise.all([implicit.stop(), plain.stop()]));

  expect((await tryChannel(`smtp://${USER}${mail.host}?${MAILBOXES}`)).error).toMatch(
    /SELF_SIGNED_CERT.*ca=/,
  );
  expect((await tryChannel(trusting(plain))).error).toContain("STARTTLS");
  expect([mail.logins, plain.logins, plain.messages]).toEqual([0, 0, []]);
  expect(await tryChannel(trusting(implicit, "smtps"))).toBeUndefined();
  expect(await tryChannel(`smtp://${plain.host}?${MAILBOXES}&tls=off`)).toBeUndefined();
  expect([...implicit.messages, ...plain.messages].map(({ secure }) => secure)).toEqual([true, false]);
});

it("lets go of a silent server when Assay stops", async () => {
  const stopping = new AbortController();
  const silent = await startMailServer({ onConnect: () => stopping.abort() });
  onTestFinished(() => silent.stop());
  const channels = new Channels({ ASSAY_CHANNELS: `mail=email:${trusting(silent)}` });
  const notice = {
    type: "alert.raised",
    data: { alertId: "a", ruleId: "r", message: "m", subject: { id: "s" } },
  };
  expect(await channels.send("mail", notice, stopping.signal)).toEqual({
    error: "Assay stopped before the mail server answered",
  });
});

it.each([
  [`smtp://u:s3cret@host?to=${ANA}`, "needs one from="],
  [`smtp://u:s3cret@host?${MAILBOXES}&to=a@b%0D%0ABcc:c@d`, "bare address"],
  [`smtp://u:s3cret@host?${MAILBOXES},s3cret@example.com`, "its own to="],
  [`smtp://u:s3cret@host?${MAILBOXES}&tls=off`, "unencrypted"],
  [`smtp://host?${MAILBOXES}&tls=no`, "only as tls=off"],
  [`smtp://host?${MAILBOXES}&s3cret=1`, "none of from, to, tls, ca"],
  [`smtp://u:s3cret#1@host?${MAILBOXES}`, "%23"],
  [`smtp://u:1/s3cret@host?${MAILBOXES}`, "%2F"],
  [`smtp://u:s3cret%@host?${MAILBOXES}`, "stray %"],
  [`smtp://s3cret@host?${MAILBOXES}`, "both a user and a password"],
  [`smtp://host?${MAILBOXES}&ca=no-s3cret.pem`, "ENOENT"],
])("refuses %s without quoting it", (address, fault) => {
  const read = () => new Channels({ ASSAY_CHANNELS: `mail=email:${address}` });
  expect(read).toThrow(fault);
  expect(read).not.toThrow("s3cret");
});
