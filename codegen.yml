schema: schema/schema.graphql
config:
  useTypeImports: true
  enumsAsTypes: true
  skipTypename: true
  scalars:
    DateTime: string
    SafeInt: number
    JSON: unknown
generates:
  src/cli/generated/operations.ts:
    documents: src/cli/operations/*.graphql
    plugins: [typescript-operations, typed-document-node]
  src/web/generated/operations.ts:
    documents: src/web/operations/*.graphql
    plugins: [typescript-operations, typed-document-node]
