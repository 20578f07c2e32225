import { randomUUID } from "node:crypto";
import type { Webhook } from "standardwebhooks";
import { channelFault } from "../../model/channel-names.js";
import { InputError } from "../../model/errors.js";
import { fold } from "../../model/ids.js";
import { ORGANIZATION } from "../../model/subjects.js";
import { formatInstant } from "../../model/time.js";
import type { AlertPayload } from "../payload.js";
import { emailSettingsOf } from "./email-address.js";
import { Mailer } from "./email.js";
import { type Failure, post } from "./post.js";
import { slackRequest } from "./slack.js";
import { type Signer, signersOf, webhookRequest } from "./webhook.js";

interface Channel {
  name: string;
  kind: "slack" | "webhook" | "email";
  send: (notice: AlertPayload, signal?: AbortSignal) => Promise<Failure | undefined>;
  /** Its answer, once the receiver has asked for no more messages. */
  gone?: Failure | undefined;
}

const VARIABLE = "ASSAY_CHANNELS";
const ENTRY = /^([^\s=:/]+)\s*=\s*(?:(slack|webhook):\s*(https?:\/\/\S+)|email:\s*(smtps?:\/\/\S+))$/i;

/** Where alerts can go. Addresses come from the operator's variables alone, and never leave this class. */
export class Channels {
  private readonly byName = new Map<string, Channel>();
  private readonly signers: Signer[];

  constructor(env: Record<string, string | undefined>) {
    const entries = (env[VARIABLE] ?? "").split(",").map((entry) => entry.trim());
    entries.filter(Boolean).forEach((entry, index) => this.add(entry, index + 1));
    this.signers = signersOf(env.ASSAY_WEBHOOK_SECRET);
    // A misspelt name would leave its channel with the shared secret, or with none.
    const stray = this.signers.findIndex(({ channel }) => channel && this.find(channel)?.kind !== "webhook");
    if (stray >= 0 && this.byName.size > 0)
      throw InputError.at("ASSAY_WEBHOOK_SECRET", `entry ${stray + 1} names no webhook in ${VARIABLE}`);
  }

  get names(): string[] {
    return [...this.byName.values()].map(({ name }) => name);
  }

  /** The webhooks that go without a signature, for want of a secret. */
  get unsigned(): string[] {
    return this.names.filter(
      (name) => this.find(name)?.kind === "webhook" && this.signersFor(name).length === 0,
    );
  }

  /** Makes one attempt, and gives why it failed if it did. */
  async send(name: string, notice: AlertPayload, signal?: AbortSignal): Promise<Failure | undefined> {
    const channel = this.find(name);
    if (!channel) return { error: `The channel "${name}" is not in this server's ${VARIABLE}` };
    // The message still fails, so that it is kept and its alert says why.
    if (channel.gone && notice.type !== "alert.test") return channel.gone;
    const failure = await channel.send(notice, signal);
    if (!failure || failure.isGone) channel.gone = failure;
    return failure;
  }

  /** The message has the shape of a real one, so that it tests the receiver's parsing too. */
  async sendTest(name: string): Promise<Failure | undefined> {
    const fault = channelFault(name, this.names);
    if (fault) throw InputError.at("name", fault);
    return this.send(name, {
      type: "alert.test",
      timestamp: formatInstant(Date.now()),
      data: {
        alertId: randomUUID(),
        ruleId: "test",
        condition: "SCORE_BELOW",
        subject: { kind: ORGANIZATION.subjectKind, id: ORGANIZATION.id, name: ORGANIZATION.name },
        checkId: null,
        message: "Assay can reach this channel. Nothing is wrong with your data.",
        score: null,
        causes: [],
        confidence: null,
        target: null,
      },
    });
  }

  /** Its own, or else the shared ones. */
  private signersFor(name: string): Webhook[] {
    const own = this.signers.filter(({ channel }) => channel && fold(channel) === fold(name));
    return (own.length > 0 ? own : this.signers.filter(({ channel }) => !channel)).map(
      ({ webhook }) => webhook,
    );
  }

  private find(name: string): Channel | undefined {
    return this.byName.get(fold(name));
  }

  /** An entry is named by its position, since any part of a malformed one may be secret. */
  private add(entry: string, position: number): void {
    const refuse = (fault: string): InputError => InputError.at(VARIABLE, `entry ${position} ${fault}`);
    const [, name, kind = "", address = "", smtp] = ENTRY.exec(entry) ?? [];
    if (!name || !(smtp || URL.canParse(address))) {
      throw refuse(
        "must look like name=slack:https://…, name=webhook:https://… or name=email:smtp://…; write a comma in an address as %2C, and give each recipient its own to=",
      );
    }
    if (this.find(name)) throw InputError.at(VARIABLE, `"${name}" is given twice; rename one`);
    const keep = (kind: Channel["kind"], send: Channel["send"]): void =>
      void this.byName.set(fold(name), { name, kind, send });
    if (smtp) {
      const mailer = new Mailer(emailSettingsOf(smtp, refuse));
      keep("email", (notice, signal) => mailer.send(notice, signal));
    } else if (fold(kind) === "slack") {
      keep("slack", (notice, signal) =>
        post(new URL(address), { ...slackRequest(notice), expectsReason: true }, signal),
      );
    } else {
      keep("webhook", (notice, signal) =>
        post(new URL(address), webhookRequest(notice, this.signersFor(name)), signal),
      );
    }
  }
}
