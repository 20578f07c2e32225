import type { ErrorLike, OperationVariables, TypedDocumentNode } from "@apollo/client";
import { useQuery } from "@apollo/client/react";
import { useEffect } from "react";
import { troubleOf } from "./client.js";

const RETRY_MS = 2000;

export interface Read<Data> {
  /** While new variables load, the answer to the previous ones. */
  data: Data | undefined;
  loading: boolean;
  error: ErrorLike | undefined;
  retry(): void;
  document: TypedDocumentNode<Data, never>;
  variables: OperationVariables;
}

/** A query that keeps its last answer on screen, and asks again until the server is back. */
export function useRead<Data, Variables extends OperationVariables>(
  document: TypedDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
): Read<Data> {
  const { data, previousData, loading, error, refetch } = useQuery<Data, OperationVariables>(
    document as TypedDocumentNode<Data>,
    {
      variables,
      notifyOnNetworkStatusChange: false,
    },
  );
  // The error of a retry comes back through `error`.
  const retry = (): void => void refetch().catch(() => undefined);
  const isUnreachable = error !== undefined && troubleOf(error) === "UNREACHABLE";
  useEffect(() => {
    if (!isUnreachable) return;
    const timer = setInterval(() => void refetch().catch(() => undefined), RETRY_MS);
    return () => clearInterval(timer);
  }, [isUnreachable, refetch]);
  // After an error, the answer to other variables would pass for the answer to these.
  return {
    data: (data as Data | undefined) ?? (error ? undefined : previousData),
    loading,
    error,
    retry,
    document,
    variables,
  };
}
