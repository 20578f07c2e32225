import type { IncomingMessage } from "node:http";
import { type Caller, OWNER } from "../../model/caller.js";
import { Refusal } from "../../model/errors.js";
import { Access } from "../access/access.js";
import type { AssayOptions } from "./api.js";
import { validCaller } from "./options.js";

/** A router cannot tell who reaches it, so having no tokens makes nobody an admin. */
export class HostAccess extends Access {
  constructor(
    env: NodeJS.ProcessEnv,
    private readonly authenticate: AssayOptions["authenticate"],
  ) {
    super(env);
  }

  override async identify(request: IncomingMessage): Promise<Caller> {
    const caller = (await this.knownToHost(request)) ?? (await super.identify(request));
    if (caller !== OWNER) return caller;
    throw new Refusal(
      "UNAUTHENTICATED",
      this.authenticate
        ? "Sign in first"
        : "Nobody has access yet. Give createAssay an authenticate function, or set tokens such as ASSAY_READ_TOKENS.",
    );
  }

  private async knownToHost(request: IncomingMessage): Promise<Caller | undefined> {
    try {
      const caller = await this.authenticate?.(request);
      return caller ? validCaller(caller) : undefined;
    } catch (cause) {
      // Wrapped, so that the host's message reaches the log and never the caller.
      throw new Error("The authenticate function failed", { cause });
    }
  }
}
