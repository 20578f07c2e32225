import type { IncomingMessage } from "node:http";
import { type Caller, OWNER } from "../../model/caller.js";
import { InputError, Refusal } from "../../model/errors.js";
import type { MaybePromise } from "../../model/maybe-promise.js";
import { type JwtChecker, jwtCheckerIn } from "./jwt.js";
import { holderOf, type StaticToken, staticTokensIn } from "./static-tokens.js";

const JWT_SHAPE = /^[\w-]+\.[\w-]+\.[\w-]*$/;

/** Who may do what. Secrets come from variables only, since any user of a machine can read a process's flags. */
export class Access {
  readonly hasTokens: boolean;
  private readonly tokens: StaticToken[];
  private readonly checkJwt: JwtChecker | undefined;
  private readonly anonymous: Caller | undefined;

  constructor(env: NodeJS.ProcessEnv) {
    this.tokens = staticTokensIn(env);
    this.checkJwt = jwtCheckerIn(env);
    this.hasTokens = this.tokens.length > 0 || this.checkJwt !== undefined;
    const anonymous = env.ASSAY_ANONYMOUS?.trim().toLowerCase();
    if (anonymous && anonymous !== "read")
      throw InputError.at("ASSAY_ANONYMOUS", 'must be "read", or not set');
    this.anonymous = anonymous ? { role: "read" } : this.hasTokens ? undefined : OWNER;
  }

  identify({ headers }: IncomingMessage): MaybePromise<Caller> {
    return this.callerOf(headers.authorization);
  }

  /** The caller behind a request's Authorization header. A wrong token is refused even where none is needed. */
  callerOf(authorization: string | undefined): MaybePromise<Caller> {
    if (this.anonymous && (!authorization || !this.hasTokens)) return this.anonymous;
    const [, token] = /^Bearer +(\S+)$/i.exec(authorization ?? "") ?? [];
    if (!token)
      throw new Refusal("UNAUTHENTICATED", 'Send a token, in the header "Authorization: Bearer <token>"');
    const holder = holderOf(token, this.tokens);
    if (holder) return holder;
    if (this.checkJwt && JWT_SHAPE.test(token)) return this.checkJwt(token);
    throw new Refusal("UNAUTHENTICATED", "The token is not one that this server knows");
  }
}
