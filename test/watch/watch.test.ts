import { describe, expect, it } from 'vitest';
import { projectOf, put } from '../support/project';
import { pinned, refusals } from '../support/gate';

const MORE = 'Never promise a berth before the harbour master has confirmed the tide. '.repeat(5);

const npm = (dependencies) => ({ 'package.json': { name: 'harbour', dependencies } });
const pypi = (name) => ({
  'pyproject.toml': `[project]\nname = "harbour"\ndependencies = ["${name}>=1"]\n`,
});
const hook = (command) => ({
  '.claude/settings.json': { hooks: { SessionStart: [{ hooks: [{ type: 'command', command }] }] } },
});

/** Each project has `SENT` where text may reach a model, and `ASIDE` where it can't. */
const PROJECTS = {
  'the shorter of two branches, and a part that is added under a condition': {
    ...npm({ ai: '6' }),
    'chat.ts': `import { streamText } from 'ai';
import { build } from './text';
export const reply = (mood) => streamText({ model: 'x', system: build(mood), onError: () => note('It broke. ASIDE') });`,
    'text.ts': `// ASIDE
export const build = (mood) => {
  console.log('Building it now. ASIDE');
  if (mood === 'no such mood ASIDE') throw new Error('Not a mood. ASIDE');
  return ['You run a harbour.', mood.late && 'Mind the tide. SENT'].filter(Boolean).join(' ');
};`,
  },
  'a template that a library fills in': {
    ...pypi('anthropic'),
    'desk.py': `import anthropic, jinja2
def ask(client, env, question):
    """Asks once. ASIDE"""
    rules = env.get_template("desk.j2").render(port="Oban")
    return client.messages.create(model="claude-sonnet-5", system=rules, messages=[{"role": "user", "content": "Tell me more. ASIDE"}])
`,
    'views/desk.j2': '{# ASIDE #}You run the harbour of {{ port }}. SENT',
    'views/page.j2': 'Welcome aboard. ASIDE',
  },
  'a prompt that a caller passes': {
    ...pypi('anthropic'),
    'llm.py': `import anthropic
def ask(client, rules, question):
    return client.messages.create(model="claude-sonnet-5", system="Be brief. " + rules, messages=question)
`,
    'main.py': `from llm import ask
TIDES = "Mind the tide. SENT"
def main(client):
    print("Starting up. ASIDE")
    return ask(client, TIDES, [])
`,
  },
  'a message that is given at invoke': {
    ...pypi('langchain'),
    'app.py': `from langchain_core.messages import SystemMessage, HumanMessage
from langchain_core.tools import tool
from words import RULES as HOUSE
@tool
def moor(boat: str) -> str:
    """Moors a boat."""
    return "It is moored. ASIDE"
def turn(model, history):
    return model.bind_tools([moor]).invoke(history)
def start(graph):
    return graph.run([SystemMessage(content=HOUSE), HumanMessage("Go on. ASIDE")])
`,
    'words.py': 'RULES = "You run a harbour. SENT"\nBANNER = "Welcome aboard. ASIDE"\n',
  },
  'a Markdown file that a client of its own sends': {
    ...pypi('openai'),
    'desk/brain.py': `from pathlib import Path
class Brain:
    def load(self):
        self.text = (Path(__file__).parent / "texts" / "captain.md").read_text()
    def first(self):
        self.log.info("Sending it. ASIDE")
        return {"role": "system", "content": self.text}
`,
    'desk/texts/captain.md': '# Captain\n\nYou run a harbour. SENT\n',
    'README.md': 'A harbour desk. ASIDE',
  },
  'tools that are made by reflection': {
    ...pypi('mcp'),
    'server.py': `from mcp.server.fastmcp import FastMCP
class Chore: ...
class Dredge(Chore):
    def run(self, basin: str) -> str:
        """Dredges one basin. SENT"""
        return "It is dredged. ASIDE"
server = FastMCP("harbour", instructions="Keeps the harbour.")
fill(server, Chore.__subclasses__())
`,
  },
  'a schema that a helper builds': {
    ...npm({ '@modelcontextprotocol/sdk': '1' }),
    'server.ts': `import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { z } from 'zod';
import { narrowed } from 'elsewhere';
const berth = z.string().min(1, 'Give a berth. ASIDE').describe('The berth to use. SENT');
const server = new McpServer({ name: 'harbour', version: '1' });
server.registerTool('moor', { description: 'Moors a boat.', inputSchema: narrowed({ berth }) }, () => ({ description: 'It is moored. ASIDE' }));`,
  },
  'a Go agent': {
    'go.mod': 'module example.com/harbour\n\nrequire github.com/openai/openai-go v1.0.0\n',
    'main.go': `package main
//go:embed captain.txt
var captain string
func main() {
	log.Printf("Starting up. ASIDE")
	send(openai.SystemMessage(captain), openai.UserMessage("Go on. ASIDE"))
}`,
    'captain.txt': 'You run a harbour. SENT',
  },
  'a Rust server that is not measured': {
    'Cargo.toml': '[package]\nname = "harbour"\n[dependencies]\nrmcp = "0.8"\n',
    'src/main.rs': `use rmcp::tool;
#[tool_router]
impl Harbour {
    #[tool(description = "Moors a boat. SENT")]
    fn moor(&self) -> String { "It is moored. ASIDE".into() }
}`,
  },
  'a C# agent': {
    'Harbour.csproj': '<Project><PackageReference Include="OpenAI" Version="2" /></Project>',
    'Desk.cs': `class Desk {
  const string Rules = "You run a harbour. SENT";
  void Ask() { Console.WriteLine("Starting up. ASIDE"); Send(new SystemChatMessage(Rules)); }
}`,
  },
  'a Java agent': {
    'pom.xml':
      '<project><artifactId>harbour</artifactId><groupId>dev.langchain4j</groupId></project>',
    'Desk.java': `class Desk {
  static final String RULES = "You run a harbour. SENT";
  void ask() { System.out.println("Starting up. ASIDE"); send(SystemMessage.from(RULES)); }
}`,
  },
  'a file that a hook prints, by way of a launcher': {
    ...hook('"$CLAUDE_PROJECT_DIR/hooks/launch.sh" greet'),
    'hooks/launch.sh': '#!/bin/sh\n# ASIDE\nexec sh "$(dirname "$0")/$1"\n',
    'hooks/greet': `echo "Starting up now. ASIDE" >&2\n[ -f "$ROOT/README.md" ] || exit\ncat "$ROOT/notes/tides.md"\n`,
    'notes/tides.md': 'Mind the tide. SENT',
    'README.md': 'A harbour desk. ASIDE',
  },
  "a hook's own words": {
    ...hook('sh hooks/greet.sh'),
    'hooks/greet.sh': `cat >> log.txt <<EOF\nIt has run. ASIDE\nEOF\ncat <<EOF\n# Rules\nMind the tide. SENT\nEOF\n`,
  },
  'a hook in JavaScript': {
    ...hook('node hooks/greet.js'),
    'hooks/greet.js': `const text = require('fs').readFileSync(require('path').join(__dirname, '..', 'notes', 'tides.md'));
console.error('Starting up. ASIDE');
process.stdout.write(JSON.stringify({ additionalContext: text }));`,
    'notes/tides.md': 'Mind the tide. SENT',
  },
};

/** Makes an edit in every file, and gives what the gate then says. */
async function after(project, files, edit) {
  const texts = Object.entries(files).filter(([, text]) => typeof text === 'string');
  put(project.root, Object.fromEntries(texts.map(([file, text]) => [file, edit(text)])));
  project.diskChanged(texts.map(([file]) => file));
  await project.settled();
  await project.watch();
  return refusals(project);
}

describe.each(Object.entries(PROJECTS))('%s', (_, files) => {
  it('refuses more text there, on its file, and passes more text anywhere else', async () => {
    const project = await pinned(files);
    const file = Object.keys(files).find((one) => String(files[one]).includes('SENT'));
    expect(await after(project, files, (text) => text.replaceAll('ASIDE', MORE))).toEqual([]);
    expect(await after(project, files, (text) => text.replaceAll('\n', '\r\n'))).toEqual([]);
    expect(await after(project, files, (text) => text.replace('SENT', MORE))).toMatchObject([
      { code: 'UNREAD_TEXT_GREW', file, message: expect.stringContaining('"footprint capture') },
    ]);
  });
});

it.each([
  [
    'app.py',
    `from langchain_core.tools import tool
@tool
def moor(boat: str) -> str:
    """Moors a boat."""
bound = model.bind_tools([moor])
def turn(history):
    model.invoke([("system", "Give it a title.")])
    return bound.invoke([("system", "You run a harbour.")] + history)`,
  ],
  [
    'app.ts',
    `import { tool } from '@langchain/core/tools';
import { ChatOpenAI } from '@langchain/openai';
const moor = tool(() => '', { name: 'moor', description: 'Moors a boat.' });
export function turn(history) {
  const model = new ChatOpenAI({ model: 'gpt-5' });
  const bound = model.bindTools([moor]);
  model.invoke([['system', 'Give it a title.']]);
  return bound.invoke([['system', 'You run a harbour.'], ...history]);
}`,
  ],
])('counts the system message that a bound model is invoked with, in %s', async (file, text) => {
  const { ledger } = await projectOf({ [file]: text });
  const { rows, gaps } = ledger.surfaces.withId('agent:bound');
  expect(rows.flatMap(({ item }) => item.entry.text ?? [])).toEqual(['You run a harbour.']);
  expect(gaps).toHaveLength(1);
});

describe('the amount of text', () => {
  const files = PROJECTS['a prompt that a caller passes'];
  const grow = (text) => text.replace('SENT', MORE);

  it.each([
    ['a rename', (text) => text.replaceAll('rules', 'house_rules').replaceAll('TIDES', 'EBB')],
    [
      'a string that is split',
      (text) => text.replace('"Mind the tide. SENT"', '("Mind the "\n  "tide. SENT")'),
    ],
    ['a rename of the agent', (text) => text.replaceAll('ask', 'consult')],
    ['a cut', (text) => text.replace(' SENT', '')],
  ])('stays within the pin after %s', async (_, edit) => {
    expect(await after(await pinned(files), files, edit)).toEqual([]);
  });

  it('is judged under the agent’s new name, and so is its floor', async () => {
    const rename = (text) => text.replaceAll('ask', 'consult');
    const project = await pinned(files);
    expect(await after(project, files, (text) => rename(grow(text)))).toMatchObject([
      { code: 'UNREAD_TEXT_GREW', message: expect.stringContaining('agent:consult') },
    ]);
    expect(await after(project, files, (text) => rename(text.replace('Be', MORE)))).toMatchObject([
      { code: 'FLOOR_BUDGET_EXCEEDED', file: 'llm.py' },
    ]);
  });

  it('may grow by the room that is left under the budget', async () => {
    const project = await pinned(files);
    const config = JSON.parse(project.source('footprint.json').text);
    put(project.root, {
      'footprint.json': { ...config, budgets: { surfaces: { 'agent:ask': 200 } } },
    });
    project.diskChanged(['footprint.json']);
    expect(await after(project, files, grow)).toEqual([]);
    expect(
      await after(project, files, (text) => text.replace('SENT', MORE.repeat(3))),
    ).toHaveLength(1);
  });

  it('is not judged after a pin that kept none', async () => {
    const project = await pinned(files);
    const lock = JSON.parse(project.source('footprint.lock').text);
    delete lock.surfaces['agent:ask'].watched;
    put(project.root, { 'footprint.lock': lock });
    project.diskChanged(['footprint.lock']);
    expect(await after(project, files, grow)).toEqual([]);
  });
});
