import { Refusal } from "../../model/errors.js";
import { GROUP_KINDS, type ScoreModel } from "../../model/vocabulary.js";
import type { Client } from "../client.js";
import {
  ExportAssetsDocument,
  type ExportedSubjectFragment as Subject,
  ExportGroupsDocument,
  ExportOrganizationDocument,
  ExportPipelinesDocument,
} from "../generated/operations.js";
import type { Page } from "../score/pages.js";
import type { Day } from "./days.js";
import { type Row, rowsOf } from "./rows.js";

export const EXPORTED_KINDS = ["ORGANIZATION", ...GROUP_KINDS, "ASSET", "PIPELINE"] as const;
export type ExportedKind = (typeof EXPORTED_KINDS)[number];

const PAGE_SIZE = 200;

interface Question {
  days: Day[];
  kinds: ExportedKind[];
  model: ScoreModel;
  withDimensions: boolean;
}

interface PageWanted extends Pick<Question, "model" | "withDimensions"> {
  asOf: string;
  first: number;
  after: string | null;
}

/** A page at a time, and only once the last was taken. Each day has the subjects of its own last moment. */
export async function* fetchRows(client: Client, question: Question): AsyncGenerator<Row[]> {
  const { days, kinds, model, withDimensions } = question;
  const pageSizes = new Map<ExportedKind, number>();

  /** The server's limits are its own, so pages shrink until they fit. */
  async function pageThatFits(
    kind: ExportedKind,
    asOf: string,
    after: string | null,
  ): Promise<Page<Subject>> {
    const first = pageSizes.get(kind) ?? (kind === "ORGANIZATION" ? 1 : PAGE_SIZE);
    try {
      return await pageOf(client, kind, { model, withDimensions, asOf, first, after });
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "LIMIT_EXCEEDED")) throw error;
      if (first > 1) {
        pageSizes.set(kind, Math.floor(first / 2));
        return pageThatFits(kind, asOf, after);
      }
      const advice = withDimensions ? "try --no-dimensions" : "raise the limit, or use --database-url";
      throw new Error(
        `One subject is too much for the server's limits; ${advice}. It said: ${error.message}`,
        { cause: error },
      );
    }
  }

  for (const day of days) {
    for (const kind of kinds) {
      let after: string | null = null;
      do {
        const { nodes, pageInfo }: Page<Subject> = await pageThatFits(kind, day.asOf, after);
        yield nodes.flatMap((subject) => rowsOf(subject, day, model));
        after = pageInfo.hasNextPage ? pageInfo.endCursor : null;
      } while (after !== null);
    }
  }
}

async function pageOf(client: Client, kind: ExportedKind, wanted: PageWanted): Promise<Page<Subject>> {
  switch (kind) {
    case "ORGANIZATION": {
      const { organization } = await client.request(ExportOrganizationDocument, wanted);
      return { nodes: [organization], pageInfo: { hasNextPage: false, endCursor: null } };
    }
    case "ASSET":
      return (await client.request(ExportAssetsDocument, wanted)).list;
    case "PIPELINE":
      return (await client.request(ExportPipelinesDocument, wanted)).list;
    default:
      return (await client.request(ExportGroupsDocument, { ...wanted, kind })).list;
  }
}
