import { Column, Entity, Index, PrimaryColumn, PrimaryGeneratedColumn } from "typeorm";
import type { Instant } from "../../model/time.js";
import type { AlertCondition, SubjectKind } from "../../model/vocabulary.js";
import { bigint } from "./columns.js";

/** One stretch of time in which a rule's condition held for a subject. */
@Entity("alert")
@Index("alert_open", ["subjectUid", "topic"], { unique: true, where: "resolved_at IS NULL" })
export class AlertRow {
  @PrimaryGeneratedColumn("identity", { type: "integer", generatedIdentity: "BY DEFAULT" })
  no!: number;

  @Index("alert_id", { unique: true })
  @Column("text")
  id!: string;

  /** The rule, condition, subject and check. A topic has at most one open alert. */
  @Column("text")
  topic!: string;

  @Column("text")
  ruleId!: string;

  @Column("text")
  condition!: AlertCondition;

  /** As it was when the alert was raised, so that its end is sent where its start was. */
  @Column("text", { nullable: true })
  channel!: string | null;

  @Index("alert_subject")
  @Column("text")
  subjectUid!: string;

  @Column("text")
  subjectKind!: SubjectKind;

  @Column("text")
  subjectId!: string;

  @Column("text")
  subjectName!: string;

  /** The asset of its check, or else the entry that is or holds its subject. */
  @Index("alert_entry")
  @Column("integer", { nullable: true })
  entryNo!: number | null;

  @Column("text", { nullable: true })
  checkUid!: string | null;

  @Column("text", { nullable: true })
  checkId!: string | null;

  /** When its issue opened, if it is about one. */
  @Column(bigint({ nullable: true }))
  since!: Instant | null;

  /** Only back-filled facts made the condition hold. No one sees the row; it keeps the timer from raising it. */
  @Column("boolean")
  muted!: boolean;

  @Column("text")
  message!: string;

  @Column(bigint())
  raisedAt!: Instant;

  @Column(bigint({ nullable: true }))
  resolvedAt!: Instant | null;

  @Column(bigint({ nullable: true }))
  deliveredAt!: Instant | null;

  @Column("text", { nullable: true })
  deliveryError!: string | null;
}

/** The outbox. A message is added with the change that it tells of, and deleted once it has been delivered. */
@Entity("delivery")
@Index("delivery_due", ["channel", "dueAt", "no"])
@Index("delivery_topic", ["topic", "no"])
@Index("delivery_holding", ["channel"], { where: "holds_channel" })
export class DeliveryRow {
  @PrimaryGeneratedColumn("identity", { type: "integer", generatedIdentity: "BY DEFAULT" })
  no!: number;

  @Column("text")
  alertId!: string;

  /** That of its alert. The messages of a topic go out in order. */
  @Column("text")
  topic!: string;

  @Column("text")
  channel!: string;

  @Column("json")
  notice!: object;

  @Column("integer")
  attempts!: number;

  /** When it may next be tried. During an attempt, that is the end of the sender's lease. */
  @Column(bigint())
  dueAt!: Instant;

  /** The receiver asked for a pause, so all of the channel's messages wait until this one is due. */
  @Column("boolean")
  holdsChannel!: boolean;
}

/** How far the rules have been evaluated. It has one row, from the first evaluation on. */
@Entity("alert_cursor")
export class AlertCursorRow {
  @PrimaryColumn("boolean")
  single!: true;

  /** Counts the evaluations that were stored. */
  @Column(bigint())
  turn!: number;

  @Column(bigint())
  revision!: number;

  @Column(bigint())
  at!: Instant;
}

/** A sender that is in the middle of several runs. Rules are not evaluated until it is done, or this expires. */
@Entity("alert_hold")
export class AlertHoldRow {
  @PrimaryColumn("text")
  id!: string;

  @Column(bigint())
  expiresAt!: Instant;
}

/** A run that was sent since the last evaluation. Written only while there are rules. */
@Entity("arrival")
export class ArrivalRow {
  @PrimaryColumn("bigint")
  revision!: number;

  @Column("integer")
  runNo!: number;
}
