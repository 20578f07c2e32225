import { ApolloProvider } from "@apollo/client/react";
import { createContext, type ReactNode, use, useMemo, useState } from "react";
import { createClient, troubleOf } from "../api/client.js";
import { useRead } from "../api/use-read.js";
import { Loaded } from "../components/loaded.js";
import { type AssayRole, SessionDocument, type SessionQuery } from "../generated/operations.js";
import { storedToken, storeToken } from "../state/token.js";
import { SignIn } from "./sign-in.js";

/** Each includes those before it. */
const ROLES: AssayRole[] = ["READ", "TRIAGE", "WRITE", "ADMIN"];

interface SessionValue extends SessionQuery {
  hasToken: boolean;
  may(role: AssayRole): boolean;
  signIn(token: string | null, options?: { remember: boolean }): void;
}

const SessionContext = createContext<SessionValue | undefined>(undefined);

export function useSession(): SessionValue {
  const session = use(SessionContext);
  if (!session) throw new Error("useSession needs a Session above it");
  return session;
}

/** Shows its children once the server has said who the user is, and asks for a token if it wants one. */
export function Session({ children }: { children: ReactNode }): ReactNode {
  const [token, setToken] = useState(storedToken);
  const client = useMemo(() => createClient(token), [token]);
  const signIn: SessionValue["signIn"] = (next, options) => {
    storeToken(next, options);
    setToken(next);
  };
  return (
    <ApolloProvider client={client} key={token}>
      <Viewer hasToken={token !== null} signIn={signIn}>
        {children}
      </Viewer>
    </ApolloProvider>
  );
}

function Viewer({
  hasToken,
  signIn,
  children,
}: Pick<SessionValue, "hasToken" | "signIn"> & { children: ReactNode }): ReactNode {
  const read = useRead(SessionDocument, {});
  const { data, error } = read;
  if (!data) {
    return (
      <main className="centred">
        <h1>Assay</h1>
        {error && troubleOf(error) === "UNAUTHENTICATED" ? (
          <SignIn
            wasRefused={hasToken}
            onSubmit={signIn}
            onCancel={hasToken ? () => signIn(null) : undefined}
          />
        ) : (
          <Loaded read={read}>{() => null}</Loaded>
        )}
      </main>
    );
  }
  const may = (role: AssayRole): boolean => ROLES.indexOf(data.assayViewer.role) >= ROLES.indexOf(role);
  return <SessionContext value={{ ...data, hasToken, may, signIn }}>{children}</SessionContext>;
}
