/** How to tell that a file creates an MCP server, and how such a server is usually started. */
interface ServerSdk {
  files: RegExp;
  /** The file uses an MCP SDK. */
  imported: RegExp;
  /** It creates a server or declares one's tools. A client has nothing of the kind. */
  serves: RegExp;
  /** The file that makes a folder a package, and the package's name in it. */
  manifest: RegExp;
  packageName?: RegExp;
  /** `file` is the one that serves, from the package's folder. */
  command(facts: {
    file: string;
    manifest: string;
    manifestText: string;
    mains(): string[];
  }): string;
}

const GRADLE_OR_MAVEN: Pick<ServerSdk, 'manifest' | 'packageName' | 'command'> = {
  manifest: /^(pom\.xml|build\.gradle(\.kts)?)$/,
  packageName: /^(?:[^]*<\/parent>)?[^]*?<artifactId>([^<]+)</,
  command: ({ manifest }) =>
    `java -jar ${manifest === 'pom.xml' ? 'target' : 'build/libs'}/SERVER.jar`,
};

export const SERVER_SDKS: ServerSdk[] = [
  {
    files: /\.go$/,
    imported: /"[\w./-]*(modelcontextprotocol\/go-sdk|mcp-go|mcp-golang|go-mcp)[\w./-]*"/,
    serves: /\b(NewMCPServer|(mcp\w*|server)\.NewServer)\(/,
    manifest: /^go\.mod$/,
    packageName: /^module\s+\S*?([^/\s]+)(?:\/v\d+)?\s*$/m,
    command: ({ mains }) => `go run ${mains()[0] ?? '.'}`,
  },
  {
    files: /\.rs$/,
    imported: /\b(rmcp|rust_mcp_sdk|mcp_server|pmcp|turbomcp|poem_mcpserver)::/,
    serves:
      /\bimpl\b[^{;]*\b(ServerHandler\w*|Router) for\b|#\[(tool_router|tool_box|Tools)\b|\bServer::builder\(/,
    manifest: /^Cargo\.toml$/,
    packageName: /^name\s*=\s*"([^"]+)"/m,
    command: () => 'cargo run --quiet',
  },
  {
    files: /\.(java|kt)$/,
    imported:
      /^import (io\.modelcontextprotocol|io\.quarkiverse\.mcp|org\.springaicommunity\.mcp|org\.springframework\.ai\.(mcp|tool))\./m,
    serves:
      /\bMcpServer\s*\.(sync|async)\(|@McpTool\b|io\.quarkiverse\.mcp\.server\.Tool;|\bServerCapabilities\(/,
    ...GRADLE_OR_MAVEN,
  },
  {
    // Spring Boot makes the server itself, so only the manifest tells.
    files: /(^|\/)(pom\.xml|build\.gradle(\.kts)?)$/,
    imported: /mcp-server/,
    serves: /spring-ai-(starter-mcp-server|mcp-server[\w-]*-starter)|quarkus-mcp-server/,
    ...GRADLE_OR_MAVEN,
  },
  {
    files: /\.cs$/,
    imported: /McpServer/,
    serves: /\.AddMcpServer\(|\bMcpServer(Factory)?\.Create\(|\[McpServerToolType\b/,
    manifest: /\.csproj$/,
    command: ({ manifest }) => `dotnet run --project ${manifest}`,
  },
  {
    files: /\.[cm]?[jt]sx?$/,
    imported:
      /(from|require\(|import\()\s*['"](@modelcontextprotocol\/(sdk\/)?server|fastmcp|mcp-framework)\b/,
    serves: /\bnew (McpServer|Server|FastMCP|MCPServer)\s*[(<]/,
    manifest: /^package\.json$/,
    packageName: /"name"\s*:\s*"(?:@[^/"]+\/)?([^"]+)"/,
    command: ({ file, manifestText }) => {
      const bin = /"bin"\s*:\s*(?:\{\s*"[^"]*"\s*:\s*)?"([^"]+)"/.exec(manifestText)?.[1];
      return bin || file.endsWith('js') ? `node ${bin ?? file}` : `npx tsx ${file}`;
    },
  },
  {
    files: /\.py$/,
    imported: /^\s*(from|import) (mcp\.server|fastmcp)\b/m,
    serves:
      /(FastMCP|MCPServer|Server)(?<=(=|return)\s*\b((\w+\.)*(FastMCP|MCPServer)|Server))(\.from_\w+)?\(/,
    manifest: /^(pyproject\.toml|setup\.py)$/,
    packageName: /^\s*name\s*=\s*["']([^"']+)/m,
    command: ({ file, manifestText }) => {
      const script = /^\[project\.scripts\]\s+"?([\w.-]+)/m.exec(manifestText)?.[1];
      return script ? `uv run ${script}` : `python ${file}`;
    },
  },
  {
    files: /\.swift$/,
    imported: /^import MCP$/m,
    serves: /\bServer\(\s*name:/,
    manifest: /^Package\.swift$/,
    packageName: /\bname:\s*"([^"]+)"/,
    command: () => 'swift run',
  },
  {
    files: /\.rb$/,
    imported: /MCP::|FastMcp::/,
    serves: /\b(MCP|FastMcp)::Server\.new\b/,
    manifest: /^Gemfile$/,
    command: ({ file }) => `bundle exec ruby ${file}`,
  },
  {
    files: /\.php$/,
    imported: /^use (Php|Laravel\\)?Mcp\\Server\b/m,
    serves: /\bServer::(builder|make)\(|\bextends Server\b/,
    manifest: /^composer\.json$/,
    packageName: /"name"\s*:\s*"(?:[^/"]+\/)?([^"]+)"/,
    command: ({ file }) => `php ${file}`,
  },
];

/** Tests that lie beside the code that they test, which the usual folder names don't catch. */
export const TEST_FILE =
  /_(test\.go|spec\.rb)$|Tests?\.(java|kt|cs|swift|php)$|(^|\/)tests\.rs$|[\w.]Tests?\/.*\.cs$/;

/** Names in those SDKs' code. The first two are tested in lower case, with nothing between words. */
export const SERVER_WORDS = {
  /** An attribute that makes a tool of a function or a type. */
  toolMark: /^(mcp(server|function)?)?tool(attribute)?$/,
  /** The variable that holds the server, which everything is added to. */
  variable: /(server|registry|router|tools)$|^(s|srv|mcp|app)$/,
  /** A parameter that the SDK fills in. */
  injected:
    /Context\b|CancellationToken|Exchange\b|McpServer\b|Progress|Logger|McpLog\b|Peer\b|^self$/,
};
