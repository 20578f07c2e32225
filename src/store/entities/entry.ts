import { Column, Entity, Index, PrimaryColumn } from "typeorm";
import type { EntryKind } from "../../model/catalog/entry.js";
import { bigint } from "./columns.js";

/** An asset, a group or the settings, with its whole history. An asset is loaded and cached as one row. */
@Entity("entry")
export class EntryRow {
  @PrimaryColumn("integer")
  no!: number;

  @Column("text")
  kind!: EntryKind;

  /** In its first spelling. */
  @Column("text")
  id!: string;

  /** The last write that changed anything about it, facts included. */
  @Index("entry_revision")
  @Column(bigint("revision"))
  revision!: number;

  /** The last write that changed `head` or `contents`. */
  @Column(bigint("catalog_revision"))
  catalogRevision!: number;

  @Column("json")
  head!: object;

  @Column("json")
  contents!: object;

  @Column("integer", { name: "check_count" })
  checkCount!: number;

  /** What was declared, and what each source claims; `head` and `contents` are derived from it. */
  @Column("json")
  ledger!: object;

  /** A copy of the results that stand today, so that current scores never read history. */
  @Column("json", { nullable: true })
  latest!: object | null;
}
