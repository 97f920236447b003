/** How one kind of manifest names the SDKs that a package depends on. */
interface Manifest {
  files: RegExp;
  /** What names a package, and is no dependency of the program itself. */
  aside: RegExp;
  /** Makes the pattern of a dependency from that of its name. */
  written(name: string): string;
  /** The SDKs that send requests to a model, and those of MCP. Each is a list of patterns. */
  agent: string;
  server: string;
}

export const MANIFESTS: Manifest[] = [
  {
    files: /^package\.json$/,
    aside: /"(devDependencies|scripts|bin|overrides|resolutions|exports)"\s*:\s*\{[^}]*\}/g,
    written: (name) => `(?<=")(${name})(?="\\s*:\\s*")`,
    agent:
      'ai openai @openai/agents @anthropic-ai/(sdk|\\w+-sdk|claude-agent-sdk) @google/(genai|generative-ai|adk) ' +
      '@google-cloud/vertexai langchain @langchain/(core|langgraph) @mastra/core llamaindex genkit ollama groq-sdk ' +
      'cohere-ai @mistralai/mistralai @aws-sdk/client-bedrock-runtime @azure/openai @strands-agents/sdk ' +
      '@voltagent/core @github/copilot-sdk @openrouter/sdk',
    server: '@modelcontextprotocol/(sdk|server) fastmcp mcp-framework mcp-handler xmcp',
  },
  {
    files: /^(pyproject\.toml|requirements\.txt|setup\.py|Pipfile)$/,
    aside:
      /#.*|^\s*(keywords|dev|tests?|docs)\s*=\s*\[[^]*?\]\s*,?$|^\s*name\s*=.*|^\[(dependency-groups|dev-packages|tool\.(?!poetry\.dependencies))[^]*?(?=^\[|(?![^]))/gm,
    written: (name) => `(?<=^\\s*|["'])(${name})(?=\\s*([[=<>~!;"']|$))`,
    agent:
      'openai(-agents)? anthropic claude-agent-sdk litellm google-(genai|generativeai|adk) langchain([-_]\\w+)? ' +
      'langgraph llama[-_]index(-core)? pydantic[-_]ai(-slim)? crewai strands-agents smolagents agno dspy ollama ' +
      'groq cohere mistralai (py)?autogen(-\\w+)? semantic-kernel haystack-ai agent-framework',
    server: '(fast)?mcp',
  },
  {
    files: /^go\.mod$/,
    aside: /^module .*|.*\/\/ indirect/gm,
    written: (name) => `[\\w./-]*\\b(${name})(?=(/v\\d+)? v)`,
    agent:
      'openai-go go-openai anthropic-sdk-go go-anthropic genai generative-ai-go langchaingo eino genkit/go adk',
    server: 'modelcontextprotocol/go-sdk mcp-go mcp-golang go-mcp',
  },
  {
    files: /^Cargo\.toml$/,
    aside: /#.*|^\[dev-dependencies[^]*?(?=^\[|(?![^]))/gm,
    written: (name) => `(?<=^|dependencies\\.)(${name})(?=\\s*[=.\\]])`,
    agent: 'async-openai openai(-api-rs)? anthropic[\\w-]* rig-core genai langchain-rust ollama-rs',
    server: 'rmcp rust-mcp-sdk mcp-server pmcp turbomcp',
  },
  {
    files: /\.csproj$/,
    aside: /<!--[^]*?-->/g,
    written: (name) => `(?<=Include=")(${name})(?=")`,
    agent:
      '(Azure\\.AI\\.)?OpenAI Anthropic(\\.SDK)? Google\\.GenAI OllamaSharp ' +
      'Microsoft\\.(SemanticKernel|Extensions\\.AI|Agents\\.AI)[\\w.]*',
    server: 'ModelContextProtocol[\\w.]*',
  },
  {
    files: /^(pom\.xml|build\.gradle(\.kts)?)$/,
    aside: /<!--[^]*?-->|^\s*(\/\/|test\w+).*/gm,
    written: (name) => `(?<=[>"':])(${name})(?=[<"':])`,
    agent:
      'openai-java anthropic-java google-(genai|adk) dev\\.langchain4j ai\\.koog ' +
      'spring-ai-(starter-model-[\\w-]+|openai[\\w-]*|anthropic[\\w-]*)',
    server: 'io\\.modelcontextprotocol(\\.sdk)?',
  },
];

/** Found in a source file that makes a system message, for whatever client. */
export const SYSTEM_MESSAGE =
  /SystemMessage\(|role["']?\s*[:=]\s*["'](system|developer)|Role\.SYSTEM/;

export const SYSTEM_PROMPT = /system_?prompt/i;
