import { ArgsType, type ClassType, Directive, Field, Int, ObjectType } from "type-graphql";
import { DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE } from "./connection.js";
import { about, type Maybe, optional, required } from "./options.js";

@Directive("@shareable")
@ObjectType("PageInfo", about("Where a page lies in its list."))
class PageInfoType {
  @Field(() => Boolean, required("Whether more items follow this page."))
  hasNextPage!: boolean;

  @Field(
    () => Boolean,
    required("Whether this page continues from a cursor. In a list of issues, whether items come before it."),
  )
  hasPreviousPage!: boolean;

  @Field(() => String, optional("The cursor of the page's first item, or null for an empty page."))
  startCursor: Maybe<string>;

  @Field(() => String, optional("The cursor of the page's last item. Send it as `after` for the next page."))
  endCursor: Maybe<string>;
}

export const FIRST = `How many items to return, from 0 to ${MAX_PAGE_SIZE.toLocaleString("en")}.`;
export const AFTER = "Start after this cursor, taken from the same list in the same order.";

@ArgsType()
export class PageArgs {
  @Field(() => Int, optional(FIRST, DEFAULT_PAGE_SIZE))
  first: Maybe<number>;

  @Field(() => String, optional(AFTER))
  after: Maybe<string>;
}

/** For a history, of which the latest part is usually enough. */
@ArgsType()
export class ShortPageArgs extends PageArgs {
  @Field(() => Int, optional(FIRST, 50))
  override first: Maybe<number> = undefined;
}

/** Declares `<name>Connection` and `<name>Edge`, and returns the former. */
export function connectionType(name: string, plural: string, nodeType: () => object): ClassType {
  @ObjectType(`${name}Edge`, about(`One item in a list of ${plural}, with its position.`))
  class EdgeType {
    @Field(() => String, required("Send it as `after` to continue from here, even if the list has changed."))
    cursor!: string;

    @Field(nodeType, required("The item itself."))
    node!: unknown;
  }

  @ObjectType(`${name}Connection`, about(`One page of a list of ${plural}.`))
  class ConnectionType {
    @Field(() => [nodeType()], required(`The ${plural} on this page.`))
    nodes!: unknown[];

    @Field(() => [EdgeType], required(`The ${plural} on this page, each with a cursor.`))
    edges!: EdgeType[];

    @Field(() => PageInfoType, required("Whether there are more pages, and how to ask for the next."))
    pageInfo!: PageInfoType;

    @Field(() => Int, required(`How many ${plural} match, over all pages.`))
    totalCount!: number;
  }

  return ConnectionType;
}
