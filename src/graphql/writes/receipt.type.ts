import { Field, Int, ObjectType } from "type-graphql";
import type { Problem } from "../../model/errors.js";
import type { ChangeCounts } from "../../model/receipt.js";
import { about, required } from "../common/options.js";

@ObjectType("Problem", about("Something wrong or doubtful in a write's input."))
class ProblemType implements Problem {
  @Field(() => String, required("Where in the input, such as `results[3].passed`."))
  path!: string;

  @Field(() => String, required("What is wrong there."))
  message!: string;
}

@ObjectType(
  "CatalogChanges",
  about("What a write did to assets, attributes, checks, groups and the other entries."),
)
class CatalogChangesType implements ChangeCounts {
  @Field(() => Int, required("Entries that did not exist before."))
  created!: number;

  @Field(() => Int, required("Entries that the write changed."))
  updated!: number;

  @Field(() => Int, required("Entries that the write named and left as they were."))
  unchanged!: number;

  @Field(() => Int, required("Entries that the write ended."))
  removed!: number;
}

@ObjectType(
  "Receipt",
  about(
    "What a write did, or would do in a dry run. It counts catalog entries for `applyCatalog`, and otherwise results, profiles and pipeline runs.",
  ),
)
export class ReceiptType implements ChangeCounts {
  @Field(() => Int, required("How many were new."))
  created!: number;

  @Field(() => Int, required("How many were stored before with other values."))
  updated!: number;

  @Field(() => Int, required("How many were already stored with these values."))
  unchanged!: number;

  @Field(() => Int, required("How many were ended, retracted or deleted."))
  removed!: number;

  @Field(() => Int, required("How many were left out of the write."))
  skipped!: number;

  @Field(() => CatalogChangesType, required("The write's effect on the catalog."))
  catalog!: ChangeCounts;

  @Field(() => [ProblemType], required("Things to look at that did not stop the write."))
  warnings!: Problem[];
}
