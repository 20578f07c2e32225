import { Args, ArgsType, Field, Int, Query, Resolver } from "type-graphql";
import { InputError } from "../../model/errors.js";
import type { Subject } from "../../model/subjects.js";
import { SUBJECT_KINDS } from "../../model/vocabulary.js";
import type { RequestLoaders } from "../../reads/request-loaders.js";
import { MAX_PAGE_SIZE } from "../common/connection.js";
import { FIRST } from "../common/connection.type.js";
import { Loaders } from "../common/loaders.js";
import { SubjectKind } from "../common/enums.js";
import { type Maybe, optional, required } from "../common/options.js";
import { ScoredType } from "../scores/scored.type.js";

const DEFAULT_MATCHES = 20;

@ArgsType()
class SearchArgs {
  @Field(() => String, required("Plain text, with no wildcards. Blank text matches nothing."))
  text!: string;

  @Field(() => [SubjectKind], optional("Which kinds of subject to look for. All by default."))
  kinds: Maybe<SubjectKind[]>;

  @Field(() => Int, optional(FIRST, DEFAULT_MATCHES))
  first: Maybe<number>;
}

@Resolver()
export class SearchResolver {
  @Query(
    () => [ScoredType],
    required(
      "Subjects whose id, name or alias contains the text, in any letter case: exact matches, then those that begin with it, then the rest. Attributes and checks come last in each of the three, and among the rest if only their asset matches. Removed subjects and retired checks are left out.",
    ),
  )
  search(
    @Args(() => SearchArgs) { text, kinds, first }: SearchArgs,
    @Loaders() loaders: RequestLoaders,
  ): Promise<Subject[]> {
    const limit = first ?? DEFAULT_MATCHES;
    if (limit < 0 || limit > MAX_PAGE_SIZE)
      throw InputError.at("first", `must be from 0 to ${MAX_PAGE_SIZE}`);
    return loaders.search({ text, kinds: kinds ?? SUBJECT_KINDS, limit });
  }
}
