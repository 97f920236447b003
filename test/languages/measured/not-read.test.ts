import { describe, expect, it } from 'vitest';
import { lensesFor } from '../../../src/core/views/lenses/lenses';
import { longText, pinned, told } from '../../support/gate';
import { idsOf, projectOf } from '../../support/project';
import { SERVERS, TOOLS } from './servers';
import { capture, found } from './support';

const GO = SERVERS['Go, with schema literals'].files;

const MADE_AT_RUN_TIME = {
  'package.json': { name: '@town/library', bin: { library: 'dist/index.js' } },
  'src/index.ts': `import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { serve } from 'from-openapi';
serve(new Server({ name: 'library', version: '1' }));
`,
};

describe('a server whose tools were not read', () => {
  it.each([
    ['go run ./cmd/library', GO, 'cmd/library/main.go', ''],
    ['go run .', SERVERS['Go, with option functions'].files, 'main.go', ''],
    ['cargo run --quiet', SERVERS['Rust, with JSON macros'].files, 'src/main.rs', ''],
    [
      'java -jar target/SERVER.jar',
      SERVERS['Java, with annotations'].files,
      'src/main/java/town/Books.java',
      '',
    ],
    ['dotnet run --project library.csproj', SERVERS['C#'].files, 'Library/Books.cs', 'Library'],
    ['node dist/index.js', MADE_AT_RUN_TIME, 'src/index.ts', ''],
    [
      'uv run lend',
      {
        'pyproject.toml': '[project]\nname = "library"\n[project.scripts]\nlend = "app:main"\n',
        'app.py':
          'from fastmcp import FastMCP\nlibrary = FastMCP.from_openapi(load(), name="library")\n',
      },
      'app.py',
      '',
    ],
    [
      'bundle exec ruby app.rb',
      { 'library/Gemfile': '', 'library/app.rb': 'server = MCP::Server.new(name: "library")\n' },
      'library/app.rb',
      'library',
    ],
  ])('is a lower bound, with a lens that proposes %s', async (command, files, file, folder) => {
    const project = await projectOf(files);
    expect(found(project, 'SERVER_NOT_READ')).toMatchObject([{ file, severity: 'info' }]);
    const servers = project.ledger.surfaces.all().filter(({ kind }) => kind === 'server');
    expect(servers).toHaveLength(1);
    expect(servers[0].gaps).toContainEqual(expect.objectContaining({ effect: 'lower-bound' }));
    expect(await lensesFor(project, file)).toContainEqual(
      expect.objectContaining({
        title: 'Measure MCP Server',
        proposal: { name: 'library', command, folder },
      }),
    );
  });

  it('is refused where it appears after the pin with much text, and passes where it was pinned', async () => {
    const { file, tool } = SERVERS['Go, with schema literals'];
    const main = 'cmd/library/main.go';
    const wordy = {
      ...GO,
      [main]: GO[main].replace('nil)', 'nil)\n\ttools.Renew(nil).AddTo(server)'),
      [file]: GO[file] + tool.replace('Renews a loan.', longText(5)),
    };
    const project = await pinned({ 'CLAUDE.md': 'Be brief.' });
    await project.write(wordy);
    await project.watch();
    expect(told(project)).toEqual([`UNREAD_TEXT_GREW ${file}`]);
    const accepted = await pinned({ 'CLAUDE.md': 'Be brief.', ...wordy });
    await accepted.watch();
    expect(told(accepted)).toEqual([]);
  });

  it('is read once it is captured, also where no tool has a source', async () => {
    const project = await capture(await projectOf(MADE_AT_RUN_TIME));
    expect(found(project, 'SERVER_NOT_READ')).toEqual([]);
    expect(project.ledger.surfaces.all().flatMap(({ gaps }) => gaps)).toEqual([]);
  });

  it('stays unread beside another server that is captured', async () => {
    const other = {
      'other/Cargo.toml': '[package]\nname = "other"\n',
      'other/src/main.rs': 'use rmcp::x;\nimpl ServerHandler for Other {}\n',
    };
    const project = await capture(await projectOf({ ...GO, ...other }));
    expect(found(project, 'SERVER_NOT_READ')).toMatchObject([{ file: 'other/src/main.rs' }]);
  });

  it.each([
    [
      'main.go',
      'package main\nimport "github.com/modelcontextprotocol/go-sdk/mcp"\nvar c = mcp.NewClient(nil, nil)\nvar s = httptest.NewServer(nil)\n',
    ],
    ['LibraryTest/Fixture.cs', 'services.AddMcpServer();'],
    ['main_test.go', GO['cmd/library/main.go']],
    [
      'doc.go',
      'package doc\nimport "github.com/mark3labs/mcp-go/client"\n// s := server.NewMCPServer("a", "1")\n',
    ],
    [
      'src/lib.rs',
      'use rmcp::ServiceExt;\nimpl ClientHandler for A {}\n#[cfg(test)]\nmod tests {\nimpl ServerHandler for B {}\n}\n',
    ],
    [
      'App.java',
      'import io.modelcontextprotocol.client.McpClient;\nclass App { Object c = McpClient.sync(t); }\n',
    ],
    ['pom.xml', '<artifactId>spring-ai-starter-mcp-client</artifactId>'],
    ['App.cs', 'using ModelContextProtocol.Client;\nvar c = await McpClient.CreateAsync(t);\n'],
    [
      'app.ts',
      "import { Client } from '@modelcontextprotocol/sdk/client/index.js';\nimport { Server } from 'socket.io';\nnew Server();\n",
    ],
    [
      'app.py',
      'from mcp import ClientSession\nfrom fastmcp import Client\nserver = uvicorn.Server(config)\n',
    ],
  ])('is not seen in %s, which is a client or a test', async (file, text) => {
    const project = await projectOf({ [file]: text });
    expect(found(project, 'SERVER_NOT_READ')).toEqual([]);
  });
});

describe('JSON by its content', () => {
  const json = JSON.stringify(TOOLS[0]);

  it('counts in a .snap file, where other snapshots stay quiet', async () => {
    const project = await projectOf({
      'a.snap': json,
      'jest.snap': `exports[\`lists 1\`] = \`${json}\`;`,
      'insta.snap': `---\nsource: src/lib.rs\n---\n${json}`,
    });
    expect([idsOf(project), told(project)]).toEqual([['a.snap#find_book'], []]);
  });

  it('counts in any file that include names, and follows it', async () => {
    const project = await projectOf({ 'golden/tools.txt': json, 'golden/logo.png': '\x89PNG\0\0' });
    expect(idsOf(project)).toEqual([]);
    await project.write({ 'footprint.json': { include: ['golden'] } });
    expect([idsOf(project), told(project)]).toEqual([['golden/tools.txt#find_book'], []]);
    await project.write({ 'golden/tools.txt': JSON.stringify(TOOLS[1]) });
    expect(idsOf(project)).toEqual(['golden/tools.txt#lend_book']);
  });

  it('counts in a file that is asked for', async () => {
    expect(idsOf(await projectOf({ reply: json }, { only: ['reply'] }))).toEqual([
      'reply#find_book',
    ]);
  });
});
