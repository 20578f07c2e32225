import { Ctx, Field, ObjectType, Query, Resolver } from "type-graphql";
import type { Role } from "../../model/caller.js";
import { defineEnum } from "../common/define-enum.js";
import { about, type Maybe, optional, required } from "../common/options.js";
import type { RequestContext } from "../context.js";

type AssayRole = Uppercase<Role>;
const AssayRole = defineEnum<AssayRole>(
  "AssayRole",
  "What a caller may do. Each role includes those before it.",
  {
    READ: "May query, apart from failing rows and the audit log.",
    TRIAGE: "May triage issues, comment on them, and mute and unmute checks.",
    WRITE: "May record runs, and see failing rows.",
    ADMIN: "May do everything.",
  },
);

@ObjectType("AssayViewer", about("The caller, so that a page can offer only what its user may do."))
class ViewerType {
  @Field(() => String, optional("The name under which its writes are recorded, or null without a token."))
  name: Maybe<string>;

  @Field(() => AssayRole, required("Its role. On a server without tokens, everyone is an ADMIN."))
  role!: AssayRole;

  @Field(
    () => [String],
    required("The names of the channels that an alert rule can use, never their addresses."),
  )
  channels!: string[];
}

@Resolver()
export class ViewerResolver {
  @Query(() => ViewerType, required("Who is asking, and what they may do."))
  assayViewer(@Ctx() { caller, channels }: RequestContext): ViewerType {
    return { name: caller.name, role: caller.role.toUpperCase() as AssayRole, channels: channels.names };
  }
}
