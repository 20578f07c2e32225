import { ArgsType, Field, ID } from "type-graphql";
import { MAX_TRIAGED_ISSUES } from "../../model/input/triage.js";
import { IssueStatus } from "../common/enums.js";
import { type Maybe, optional, required } from "../common/options.js";
import { ISSUE_ID } from "./issue.args.js";

@ArgsType()
class TriageChangeArgs {
  @Field(() => IssueStatus, optional("The verdict. Null goes back to NEW."))
  status: Maybe<IssueStatus>;

  @Field(() => String, optional("The person or team that should act. Null goes back to the owner."))
  assignee: Maybe<string>;

  @Field(() => String, optional("Text to keep with the issue. Null clears it."))
  note: Maybe<string>;
}

@ArgsType()
export class TriageArgs extends TriageChangeArgs {
  @Field(() => ID, required(ISSUE_ID))
  id!: string;
}

@ArgsType()
export class BulkTriageArgs extends TriageChangeArgs {
  @Field(() => [ID], required(`The ids of at most ${MAX_TRIAGED_ISSUES.toLocaleString("en")} issues.`))
  ids!: string[];
}
