import express from "express";
import { ScoresView } from "../graphql/federation/scores-view.js";
import { assaySchema } from "../graphql/schema.js";
import { createGraphqlServer, type Executor } from "../graphql/server.js";
import { InputError } from "../model/errors.js";
import type { ReadLimits } from "../loading/request-budget.js";
import { Access } from "./access/access.js";
import { crossOrigin, isLoopback, loopbackNamesOnly, needs } from "./access/guards.js";
import type { Assay } from "./assay.js";
import { errorReply } from "./error-reply.js";
import { graphiql } from "./graphiql.js";
import { graphqlRoute } from "./graphql-route.js";
import { lineageRoutes } from "./lineage.js";
import { type Address, listen } from "./listen.js";
import { type Answered, whenAnswered } from "./log.js";
import { messageClassesOf } from "./message-classes.js";
import { Metrics } from "./metrics.js";
import { namespacedRoute } from "./namespaced-route.js";

const DEFAULT_LIMITS: ReadLimits = { maxNodes: 500_000, requestTimeout: 30 };
const READINESS_LIMITS: ReadLimits = { maxNodes: 0, requestTimeout: 5 };

export interface HttpOptions extends Address, Partial<ReadLimits> {
  /** By default there are no tokens. */
  access?: Access;
  allowUnauthenticated?: boolean;
  corsOrigins?: string[];
  scoresView?: ScoresView;
  executor?: Executor;
  /** Receives each error that is hidden from the caller. */
  log: (error: unknown) => void;
  logRequest?: (answered: Answered) => void;
}

interface HttpServer {
  /** Of the GraphQL endpoint. */
  url: string;
  /** Lets the requests in flight finish. */
  stop(): Promise<void>;
}

/** Whether nothing but the loopback interface keeps strangers out. Throws if not even that would. */
export function reliesOnLoopback({ access, allowUnauthenticated, host }: HttpOptions): boolean {
  if (access?.hasTokens || allowUnauthenticated) return false;
  if (isLoopback(host)) return true;
  throw InputError.at(
    "--host",
    `${host} would open a server that has no tokens to the network. Set ASSAY_ADMIN_TOKENS, or add --allow-unauthenticated.`,
  );
}

export async function startHttp(assay: Assay, options: HttpOptions): Promise<HttpServer> {
  const { access = new Access({}), corsOrigins = [], executor = "compiled", log, logRequest } = options;
  const { maxNodes = DEFAULT_LIMITS.maxNodes, requestTimeout = DEFAULT_LIMITS.requestTimeout } = options;
  const limits = { maxNodes, requestTimeout };
  const metrics = new Metrics(assay);
  const graphql = await createGraphqlServer(assaySchema(), log, executor);
  const scores = await createGraphqlServer(
    (options.scoresView ?? new ScoresView({})).schema(),
    log,
    executor,
  );
  const namespaced = namespacedRoute(assay, { view: options.scoresView?.options, limits, executor, log });

  const app = express().disable("x-powered-by").disable("etag");
  app.use(
    whenAnswered((answered) => {
      metrics.count(answered);
      logRequest?.(answered);
    }),
  );
  if (reliesOnLoopback(options)) app.use(loopbackNamesOnly);
  if (corsOrigins.length > 0) app.use(crossOrigin(corsOrigins));
  app
    .get("/graphql", graphiql)
    .all("/graphql", needs(access, "read"), graphqlRoute(graphql, assay, limits))
    .all("/graphql/scores", needs(access, "read"), graphqlRoute(scores, assay, limits))
    .all("/graphql/namespaced", needs(access, "read"), namespaced)
    .get("/", (_request, response) => response.redirect("graphql"))
    .get("/healthz", (_request, response) => response.json({ status: "ok" }))
    .get("/readyz", async (_request, response) => {
      await assay.reader.probe(READINESS_LIMITS);
      response.json({ status: "ok" });
    })
    .get("/metrics", needs(access, "read"), async (_request, response) => {
      response.type(metrics.registry.contentType).send(await metrics.registry.metrics());
    })
    .use(lineageRoutes(assay, access))
    .use((_request, response) => {
      response.status(404).json({ errors: [{ message: "There is nothing here. The API is at /graphql." }] });
    })
    .use(errorReply(log));

  const listener = await listen(app, options, messageClassesOf(app));
  return {
    url: `${listener.origin}/graphql`,
    stop: async () => {
      await listener.close(requestTimeout * 1000);
      await Promise.all([graphql.stop(), scores.stop()]);
    },
  };
}
