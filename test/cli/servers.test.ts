import { describe, expect, it } from 'vitest';
import { docs, DOCS, snapshotOf } from '../servers/support';
import { footprint, reportIn, textOf } from '../support/cli';
import { tempFolder, writeFiles } from '../support/folder';
import { mcpTool } from '../support/samples';

const configOf = (mcpServers) => ({ '.mcp.json': { mcpServers } });
const resident = { ...docs, alwaysLoad: true };

const project = (settings = {}) =>
  tempFolder({
    'tools.json': [mcpTool('own')],
    'footprint.json': { model: 'foundry', ...settings },
    [DOCS]: snapshotOf([mcpTool('search', 400)]),
    ...configOf({ docs: resident }),
  });

function check(root) {
  const { code, out } = footprint(root, ['check', '--format', 'json']);
  return [code, ...JSON.parse(out).diagnostics.map((one) => `${one.severity} ${one.code}`)];
}

describe('the gate and configured servers', () => {
  it.each([
    ['a new server', { docs: resident, more: { command: 'more' } }, 'hint', 'SERVER_UNMEASURED'],
    ['a changed one', { docs: { ...resident, args: ['--all'] } }, 'warning', 'SERVER_STALE'],
  ])('refuses %s only under a servers budget', (_, servers, severity, code) => {
    const judge = (settings) => {
      const root = project(settings);
      writeFiles(root, configOf(servers));
      return check(root);
    };
    const onHost = (budget, rules) =>
      judge({
        budgets: { surfaces: { 'host:claude-code': budget, 'library:root': 100 } },
        rules: { UNREAD_SINCE_PIN: 'off', ...rules },
      });
    expect(onHost(403)).toEqual([0, `${severity} ${code}`]);
    expect(onHost({ servers: 403 })).toEqual([1, `error ${code}`]);
    expect(onHost({ servers: 403 }, { [code]: 'off' })).toEqual([0]);
  });

  it('keeps the snapshot of a removed server off the floor, and asks to delete it', () => {
    const root = project({ budgets: { floor: 100 } });
    writeFiles(root, configOf({}));
    expect(check(root)).toEqual([0, 'warning SERVER_REMOVED']);
    expect(reportIn(root)).toMatchObject({ floor: { tokens: 100 }, servers: { tokens: 0 } });
  });
});

it("a report on an MCP config counts its servers' tools", () => {
  const report = reportIn(project(), '.mcp.json');
  expect(report).toMatchObject({ floor: { tokens: 403 }, servers: { tokens: 403 } });
});

describe('defer', () => {
  it("applies the host's switch to a server, once", () => {
    const root = project();
    expect(footprint(root, ['defer', 'docs']).out).toContain('Turn alwaysLoad off for docs');
    expect(JSON.parse(textOf(root, '.mcp.json')).mcpServers.docs.alwaysLoad).toBe(false);
    expect(reportIn(root).items.find(({ name }) => name === 'search').load).toBe('deferred');
    expect(footprint(root, ['defer', 'docs']).err).toContain('defers its tools already');
  });

  it("shows no line of a server's config but the changed one", () => {
    const root = project();
    writeFiles(root, configOf({ docs: { ...resident, env: { TOKEN: 'hunter2' } } }));
    const { out } = footprint(root, ['defer', 'docs', '--dry-run']);
    expect(out).toContain('"alwaysLoad": false');
    expect(out).not.toContain('hunter2');
  });

  it.each([
    [['search'], 'Run "footprint defer docs"'],
    [['own', 'docs'], 'Defer it by itself'],
    [['--cold'], 'belong to configured servers (docs)'],
    [['--undo', 'docs'], "in the coding agent's MCP config"],
  ])('writes nothing for %j, and says what to run', (names, remedy) => {
    const root = project({ frequency: { search: 0 } });
    const texts = () => ['.mcp.json', 'tools.json'].map((file) => textOf(root, file));
    const before = texts();
    const { code, out, err } = footprint(root, ['defer', ...names]);
    expect([code, out, texts()]).toEqual([2, '', before]);
    expect(err).toContain(remedy);
  });
});
