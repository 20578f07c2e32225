import DataLoader from "dataloader";
import { required } from "../model/collections.js";
import type { Result, Run } from "../model/facts.js";
import { fold } from "../model/ids.js";
import type { StoredList } from "../store/queries/keyset.js";
import { allRuns, runsKeyed, runsNumbered } from "../store/queries/runs.js";
import type { Sql } from "../store/sql.js";
import { inLoadSpan } from "../store/spans.js";

export class Runs {
  private readonly byNo = new DataLoader<number, Run>(async (numbers) => {
    const found = await inLoadSpan("runsNumbered", numbers.length, () => runsNumbered(this.sql, numbers));
    const runs = new Map(found.map((run) => [run.no, run]));
    return numbers.map((no) => required(runs.get(no), `run number ${no}`));
  });

  private readonly byKey = new DataLoader<string, Run | undefined>(async (keys) => {
    // PostgreSQL refuses a NUL even in a query parameter, and no stored id has one.
    const storable = keys.filter((key) => !key.includes("\0"));
    const found = await inLoadSpan("runsKeyed", keys.length, () => runsKeyed(this.sql, storable));
    const runs = new Map(found.map((run) => [run.key, run]));
    return keys.map((key) => runs.get(key));
  });

  constructor(private readonly sql: Sql) {}

  find(id: string): Promise<Run | undefined> {
    return this.byKey.load(fold(id));
  }

  of(result: Result): Promise<Run> {
    return this.byNo.load(result.runNo);
  }

  all(): StoredList<Run> {
    return allRuns(this.sql);
  }
}
