import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Prose, times } from './prose';

export type Texts = Record<string, string>;

export const CLI = fileURLToPath(new URL('../dist/cli.js', import.meta.url));

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'footprint-bench-')));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

const home = join(scratch, 'home');
export const ENV = {
  PATH: process.env.PATH,
  HOME: home,
  USERPROFILE: home,
  CLAUDE_CONFIG_DIR: join(home, '.claude'),
  CODEX_HOME: join(home, '.codex'),
};

/** The same, with an empty cache of its own. */
export function withEmptyCache(): NodeJS.ProcessEnv {
  return { ...ENV, XDG_CACHE_HOME: mkdtempSync(join(scratch, 'cache-')) };
}

export function write(root: string, texts: Texts): void {
  for (const [file, text] of Object.entries(texts)) {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), text);
  }
}

export function workspaceOf(texts: Texts): string {
  const root = mkdtempSync(join(scratch, 'workspace-'));
  mkdirSync(join(root, '.git'));
  write(root, texts);
  return root;
}

export function copyOf(repository: string): string {
  const root = workspaceOf({});
  const filter = (path: string): boolean => !['.git', 'node_modules'].includes(basename(path));
  cpSync(repository, root, { recursive: true, verbatimSymlinks: true, filter });
  return root;
}

/** A saved `tools/list` of about 1,750 bytes a tool. */
export function toolList(count: number): string {
  const prose = new Prose();
  const parameter = (): [string, object] => [
    `${prose.word()}_${prose.word()}`,
    {
      description: prose.sentence(),
      type: 'string',
      ...(prose.below(4) === 0 && { enum: times(4, () => prose.word()) }),
    },
  ];
  const tools = times(count, (index) => {
    const properties = Object.fromEntries(times(3 + prose.below(9), parameter));
    return {
      annotations: { readOnlyHint: true, title: prose.sentence() },
      description: prose.sentences(2),
      inputSchema: { properties, required: Object.keys(properties).slice(0, 2), type: 'object' },
      name: `${prose.word()}_${index}`,
    };
  });
  return JSON.stringify({ tools }, null, 2);
}

/** An MCP server whose tools have zod schemas and handlers, in 25 lines each. */
export function typescriptServer(count = 40): string {
  const prose = new Prose();
  const field = (index: number): string =>
    `      ${prose.word()}${index}: z.string().min(1).optional().describe('${prose.sentence()}'),`;
  const tool = (index: number): string => `server.registerTool(
  '${prose.word()}_${index}',
  {
    description: '${prose.sentences(2)}',
    inputSchema: {
      ...PAGING,
${times(5, field).join('\n')}
    },
  },
  async (input) => {
    const response = await fetch(\`\${BASE}/${prose.word()}?page=\${input.page}\`);
    if (!response.ok) {
      throw new Error(\`${prose.word()} failed: \${response.status}\`);
    }
    const rows = (await response.json()) as { id: string; title: string }[];
    const kept = rows.filter((row) => row.title.length > ${prose.below(9)});
    const text = kept.map((row) => \`\${row.id}: \${row.title}\`).join(', ');
    return { content: [{ type: 'text', text }] };
  },
);
`;
  return `import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { z } from 'zod';

const BASE = process.env.BASE;
const PAGING = { page: z.number().int().default(1).describe('Which page to give.') };
const server = new McpServer({ name: 'bench', version: '1.0.0' });

${times(count, tool).join('\n')}`;
}

/**
 * A package whose FastMCP server has 65 tools in 4,600 lines, as mcp-atlassian's for Jira has. The tools
 * import a decorator and constants, another file mounts the server, and a lockfile gives the versions.
 */
export function pythonPackage(): Texts {
  const prose = new Prose();
  const parameter = (index: number): string => `    p${index}: Annotated[
        str | None,
        Field(
            description="${prose.sentences(2)}",${index === 0 ? '\n            pattern=KEY_PATTERN,' : ''}
        ),
    ] = None,`;
  const step = (index: number): string => `    try:
        rows = await client.${prose.word()}_rows(p${index}, limit=PAGE_SIZE)
        result["${prose.word()}"] = [row.to_dict() for row in rows if row.size > ${prose.below(9)}]
    except ValueError as error:
        logger.warning(f"${prose.word()} failed for {p${index}}: {error}")`;
  const tool = (index: number): string => `@mcp.tool(
    tags={"${prose.word()}", "${index % 3 === 0 ? 'write' : 'read'}"},
    annotations={"title": "${prose.word()}", "readOnlyHint": ${index % 3 === 0 ? 'False' : 'True'}},
)${index % 3 === 0 ? '\n@checks_access' : ''}
async def tool_${index}(
    ctx: Context,
${times(5, parameter).join('\n')}
) -> str:
    """${prose.sentence()}

    Args:
${times(5, (at) => `        p${at}: ${prose.word()} ${prose.word()}.`).join('\n')}
    """
    client, result = await client_of(ctx), {}
${times(4, step).join('\n')}
    return json.dumps(result, indent=2)

`;
  const locked = (name: string): string =>
    `[[package]]\nname = "${name}"\nversion = "2.13.0"\n${`# ${prose.sentence()}\n`.repeat(30)}`;
  return {
    'pyproject.toml': '[project]\nname = "bench"\nrequires-python = ">=3.10"\n',
    'uv.lock': ['fastmcp', ...times(150, (at) => `package-${at}`)].map(locked).join('\n'),
    'src/bench/__init__.py': '',
    'src/bench/shared.py': `from functools import wraps

KEY_PATTERN = r"^[A-Z]+-\\d+$"
PAGE_SIZE = 50

def checks_access(fn):
    @wraps(fn)
    async def wrapper(ctx, *args, **kwargs):
        return await fn(ctx, *args, **kwargs)
    return wrapper

async def client_of(ctx):
    return ctx.request_context.lifespan_context
`,
    'src/bench/main.py': `from fastmcp import FastMCP
from bench.tools import mcp

main = FastMCP("main")
main.mount(mcp, prefix="bench")
`,
    'src/bench/tools.py': `import json
import logging
from typing import Annotated
from fastmcp import Context, FastMCP
from pydantic import Field
from bench.shared import KEY_PATTERN, PAGE_SIZE, checks_access, client_of

logger = logging.getLogger(__name__)
mcp = FastMCP("bench")

${times(65, tool).join('\n')}`,
  };
}

/** Two skills to one agent and one scoped rule, of 1 to 15 KB each. */
export function markdownItems(count: number, seed = 1): Texts {
  const prose = new Prose(seed);
  return Object.fromEntries(
    times(count, (index) => {
      const name = `item-${index}`;
      const head = `name: ${name}\ndescription: ${prose.sentences(3)}`;
      const body = prose.markdown(1000 + prose.below(14_000));
      if (index % 4 < 2) return [`.claude/skills/${name}/SKILL.md`, `---\n${head}\n---\n${body}`];
      if (index % 4 === 2)
        return [`.claude/agents/${name}.md`, `---\n${head}\nmodel: sonnet\n---\n${body}`];
      return [`.claude/rules/${name}.md`, `---\npaths: ["src/${name}/**"]\n---\n${body}`];
    }),
  );
}

/** Code in which there is no tool. */
export function plainCode(count: number): Texts {
  const prose = new Prose();
  const line = (): string =>
    `export const ${prose.word()}${prose.below(1e6)} = ${prose.below(99)};`;
  return Object.fromEntries(
    times(count, (index) => [`src/part${index % 50}/file${index}.ts`, times(60, line).join('\n')]),
  );
}

/** Tool files that each take a description from one module of 2 MB. */
export function sharingOneModule(count: number): Texts {
  const prose = new Prose();
  let [texts, at] = ['', 0];
  while (texts.length < 2_000_000)
    texts += `export const TEXT_${at++} = { about: '${prose.sentence()}' };\n`;
  const tool = (at: number): string => `import { TEXT_${at} } from './texts';
export function register(server) {
  server.registerTool('tool_${at}', { description: TEXT_${at}.about }, () => ({ content: [] }));
}
`;
  const tools = times(count, (at) => [`src/tool${at}.ts`, tool(at)]);
  return { 'package.json': '{}', 'src/texts.ts': texts, ...Object.fromEntries(tools) };
}
