import type { Node } from 'jsonc-parser';
import { FileCache } from '../../base/cache';
import type { JsonObject, ToolDefinition, ToolEntry } from '../../base/entries';
import { UserError } from '../../base/errors/user-error';
import type { Files } from '../../base/files';
import type { Problem } from '../../base/problem';
import { MCP_SWITCH_KEY } from '../../sdks/mcp/switch';
import { FILE_START } from '../../base/text/source';
import type { Range, Source } from '../../base/text/source';
import { parseJsonTree, propertiesOf, rangeOf, recordAt } from '../../syntax/json-tree';
import { recordOf, stringOf } from '../../base/text/values';
import { isReadOnly, tagsOf } from '../../tools/tags';
import { fingerprintOf, oldFingerprintsOf } from './fingerprint';

const SNAPSHOT_FOLDER = '.footprint/servers';
/** Apart from the other, since a home folder can be a project too. */
const USER_SNAPSHOT_FOLDER = '.footprint/user-servers';
const SCHEMA = 'footprint-server/1';

/** What a server told a client, less what no model sees. */
export interface Snapshot<Tool = CapturedTool> {
  /** Of the config entry that was captured. Absent where there was none. */
  fingerprint?: string;
  instructions: string;
  /** The server gave a cursor twice, so it may have more tools than these. */
  cursorRepeated: boolean;
  /** Some hosts then add tools that read them. */
  hasResources?: boolean;
  tools: Tool[];
}

/** A tool as it is stored. */
export interface CapturedTool extends ToolDefinition {
  /** What it says of its effects. No model sees these, but they decide its tags. */
  annotations?: { readOnlyHint?: boolean; destructiveHint?: boolean };
  _meta?: { [MCP_SWITCH_KEY]: boolean };
}

export type SnapshotReading =
  | { snapshot: Snapshot<ToolEntry>; instructionsRange: Range; problem?: undefined }
  | { snapshot?: undefined; problem: Problem };

/** Any name becomes one file in the folder, on Windows too. */
export function snapshotFile(server: string): string {
  const unsafe = /[^\w.-]|^\.|^(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))./gi;
  const stem = server.replace(unsafe, (character) => {
    const hex = character.charCodeAt(0).toString(16).toUpperCase();
    return hex.length > 2 ? `%u${hex.padStart(4, '0')}` : `%${hex.padStart(2, '0')}`;
  });
  return `${SNAPSHOT_FOLDER}/${stem}.json`;
}

type Named = { name: string; file: string };

/** For an entry that starts something other than its namesake in another config does. */
export function secondSnapshotFile({ name, file }: Named): string {
  const config = file.replace(/^\.|\.\w+$/g, '').replace(/\W+/g, '-');
  return snapshotFile(name).replace(/\.json$/, `@${config}.json`);
}

/** The snapshot of an entry in one of the project's configs. */
export function snapshotFileOf(server: Named, files: Files): string {
  const second = secondSnapshotFile(server);
  return files.exists(second) ? second : snapshotFile(server.name);
}

/**
 * For a server in the user's own config, relative to their home folder. Each host and project can
 * have another server of that name, so the file is named after the entry too.
 * The first name is the one to write, and the others are those that earlier releases gave it.
 */
export function userSnapshotFiles(
  server: string,
  settings: Record<string, unknown>,
): [string, ...string[]] {
  const file = snapshotFile(server).replace(SNAPSHOT_FOLDER, USER_SNAPSHOT_FOLDER);
  const named = (fingerprint: string): string => file.replace(/json$/, `${fingerprint}.json`);
  return [named(fingerprintOf(settings)), ...oldFingerprintsOf(settings).map(named)];
}

/** Undefined for a file that is not some server's snapshot. */
export function serverOfSnapshot(file: string): string | undefined {
  if (!file.startsWith(`${SNAPSHOT_FOLDER}/`)) return undefined;
  const first = file.replace(/@[\w-]+(?=\.json$)/, '');
  const server = first
    .slice(SNAPSHOT_FOLDER.length + 1, -'.json'.length)
    .replace(/%u([0-9A-F]{4})|%([0-9A-F]{2})/g, (_, wide?: string, narrow?: string) =>
      String.fromCharCode(parseInt(wide ?? narrow ?? '', 16)),
    );
  return server !== '' && snapshotFile(server) === first ? server : undefined;
}

/** One item of a `tools/list` result. Undefined where it has no name. */
export function capturedTool(value: unknown): CapturedTool | undefined {
  const { name, description, inputSchema, annotations, _meta } = recordOf(value);
  if (typeof name !== 'string' || name === '') return undefined;
  const alwaysLoad = recordOf(_meta)[MCP_SWITCH_KEY];
  const hints = Object.entries(recordOf(annotations)).filter(
    ([key, hint]) => /^(readOnly|destructive)Hint$/.test(key) && typeof hint === 'boolean',
  );
  return {
    name,
    description: stringOf(description) ?? '',
    inputSchema: recordOf(inputSchema) as JsonObject,
    annotations: hints.length > 0 ? Object.fromEntries(hints) : undefined,
    _meta: typeof alwaysLoad === 'boolean' ? { [MCP_SWITCH_KEY]: alwaysLoad } : undefined,
  };
}

/** It has no date, so capturing an unchanged server leaves the file as it was. */
export function formatSnapshot(snapshot: Snapshot): string {
  const document = {
    schema: SCHEMA,
    fingerprint: snapshot.fingerprint,
    instructions: snapshot.instructions || undefined,
    cursorRepeated: snapshot.cursorRepeated || undefined,
    hasResources: snapshot.hasResources || undefined,
    tools: snapshot.tools,
  };
  return `${JSON.stringify(document, null, 2)}\n`;
}

// Each keystroke in a config reads its snapshots again. The same definitions need no new pricing.
const parsed = new FileCache<SnapshotReading>();

export function parseSnapshot(source: Source): SnapshotReading {
  return parsed.get(source.file, source.text, () => readSnapshot(source));
}

function readSnapshot(source: Source): SnapshotReading {
  const { file } = source;
  const server = serverOfSnapshot(file);
  const remedy = 'Restore it, or measure the server again.';
  const { root, problem } = parseJsonTree(source);
  if (problem?.code === 'LIMIT_EXCEEDED') return { problem };
  if (problem)
    return { problem: { ...problem, message: `This saved measurement is not JSON. ${remedy}` } };
  const properties = propertiesOf(root);
  const at = (key: string): Node | undefined => properties.get(key)?.value;
  const refuse = (node: Node | undefined, message: string): SnapshotReading => {
    const range = node ? rangeOf(source, node) : FILE_START;
    return { problem: { code: 'FILE_UNREADABLE', file, range, message } };
  };

  const schema = stringOf(at('schema')?.value) ?? '';
  if (schema !== SCHEMA && /^footprint-server\/\d+$/.test(schema)) {
    return refuse(at('schema'), new UserError('formatNewer', file, schema).message);
  }
  if (schema !== SCHEMA || at('tools')?.type !== 'array') {
    return refuse(
      undefined,
      `A saved measurement needs "schema": "${SCHEMA}" and "tools". ${remedy}`,
    );
  }
  const tools = new Map<string, ToolEntry>();
  for (const node of at('tools')?.children ?? []) {
    const tool = capturedTool(recordAt(node));
    const name = propertiesOf(node).get('name')?.value;
    if (!tool || !name) return refuse(node, `This tool has no name. ${remedy}`);
    const { annotations = {}, _meta, ...definition } = tool;
    tools.set(definition.name, {
      kind: 'tool',
      name: definition.name,
      file,
      range: rangeOf(source, node),
      nameRange: rangeOf(source, name),
      load: 'always',
      definition,
      alwaysLoad: _meta?.[MCP_SWITCH_KEY],
      format: 'MCP',
      protocol: 'mcp',
      origin: 'snapshot',
      server,
      tags: tagsOf({ annotations }),
      readOnly: isReadOnly({ annotations }),
    });
  }
  const instructions = properties.get('instructions');
  return {
    snapshot: {
      fingerprint: stringOf(at('fingerprint')?.value),
      instructions: stringOf(instructions?.value.value) ?? '',
      cursorRepeated: at('cursorRepeated')?.value === true,
      hasResources: at('hasResources')?.value === true,
      tools: [...tools.values()],
    },
    instructionsRange: instructions ? rangeOf(source, instructions.key) : FILE_START,
  };
}
