import { serverConfigReader } from '../../src/core/readers/servers/config-reader';
import { snapshotReader } from '../../src/core/readers/servers/snapshot-reader';
import { capturedTool, formatSnapshot } from '../../src/core/readers/servers/snapshot';
import { fingerprintOf } from '../../src/core/readers/servers/fingerprint';
import { readWith } from '../support/reading';

export const DOCS = '.footprint/servers/docs.json';
export const docs = { command: 'docs-server' };
export const json = (value) => `${JSON.stringify(value, null, 2)}\n`;
export const pinned = (name, value) => ({ name, _meta: { 'anthropic/alwaysLoad': value } });

/** A snapshot's text, as if captured from the config entry `from`. */
export function snapshotOf(tools, { from = docs, instructions = '', hasResources = false } = {}) {
  return formatSnapshot({
    fingerprint: from ? fingerprintOf(from) : undefined,
    instructions,
    cursorRepeated: false,
    hasResources,
    tools: tools.map((tool) => capturedTool(typeof tool === 'string' ? { name: tool } : tool)),
  });
}

export const readConfig = (file, texts, host = 'claude-code') =>
  readWith(serverConfigReader, file, texts, { host });

export const readSnapshot = (texts, host = 'claude-code') =>
  readWith(snapshotReader, DOCS, texts, { host });

export async function loadsOf(texts, host) {
  const { entries } = await readSnapshot(texts, host);
  return Object.fromEntries(entries.map(({ name, load }) => [name, load]));
}
