import { createReadStream } from 'node:fs';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { messageOf, UserError } from '../../core/base/errors/user-error';
import { skippingFailures } from '../../core/base/files';
import { readArtifacts, segmentOf } from '../../core/memory/blackboard';
import { BLACKBOARD_FOLDER, foundryTokens } from '../../core/memory/layout';
import { newArtifact } from '../../core/memory/new-artifact';
import { plural } from '../../core/base/text/format';
import { DiskFiles } from '../../node/disk-files';
import { rootWithStore, textOf } from '../../node/memory/command-input';
import { logEvent } from '../../node/memory/event-log';
import { writeArtifact } from '../../node/memory/write-artifact';
import { jsonOption } from '../options';
import type { Terminal } from '../terminal';

interface Options {
  dir?: string;
  json?: boolean;
  file?: string;
  schema?: string;
  force?: boolean;
  full?: boolean;
}

export function register(blackboard: Command, terminal: Terminal): void {
  blackboard.description('hand results between agents as files, and read them by summary');
  blackboard
    .command('write <wave> <agent>')
    .description('store a JSON object or array, and say how many tokens it takes to read')
    .option('--file <path>', 'read the JSON from this file, not from standard input')
    .option('--schema <id>', 'the schema of objects that name none, such as finding.v1')
    .option('--force', 'replace the artifact that has this name')
    .option('--dir <folder>', 'the project')
    .addOption(jsonOption())
    .action(async (wave: string, agent: string, options: Options) => {
      const root = rootWithStore(terminal, options.dir);
      const json = await inputOf(terminal, options.file);
      const { text, items, schema } = newArtifact(json, agent, options.schema);
      const file = `${BLACKBOARD_FOLDER}/${segmentOf(wave)}/${segmentOf(agent)}.json`;
      writeArtifact(root, file, text, options.force);
      // Foundry's "bytes" are the characters before the last line end.
      const bytes = text.length - 1;
      logEvent(
        root,
        { kind: 'blackboard_write', wave, agent, schema, items, bytes },
        terminal.warn,
      );

      const tokens = foundryTokens(text);
      if (options.json) terminal.printJson({ file, items, tokens });
      else terminal.print(`Wrote ${file}: ~${plural(tokens, 'token')} to read.`);
    });
  blackboard
    .command('read [wave] [agent]')
    .description('list artifacts by summary')
    .option('--full', 'print whole artifacts')
    .option('--dir <folder>', 'the project')
    .addOption(jsonOption())
    .action((wave: string | undefined, agent: string | undefined, { dir, full, json }: Options) => {
      const disk = new DiskFiles(rootWithStore(terminal, dir));
      const files = skippingFailures(disk, (_, error) => terminal.warn(messageOf(error)));
      const artifacts = readArtifacts(files).filter(({ name }) => isAskedFor(name, wave, agent));
      if (artifacts.length === 0 && wave !== undefined) {
        throw new UserError('artifactMissing', agent === undefined ? wave : `${wave}/${agent}`);
      }
      if (json) {
        const rows = artifacts.map(({ file, summary, text }) => {
          return { file, tokens: foundryTokens(text), summary, ...(full && { text }) };
        });
        terminal.printJson({ artifacts: rows });
      } else if (artifacts.length === 0) {
        terminal.print('The blackboard is empty.');
      } else {
        for (const { name, summary, text } of artifacts) {
          if (full && artifacts.length > 1) terminal.print(`${name}:`);
          terminal.print(full ? text.trimEnd() : summary);
        }
      }
    });
}

async function inputOf(terminal: Terminal, file = '-'): Promise<string> {
  if (file === '-') return terminal.stdin.isTTY ? '' : textOf(terminal.stdin);
  try {
    return await textOf(createReadStream(resolve(terminal.cwd, file)));
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError('artifactUnreadable', file, messageOf(error));
  }
}

/** Takes a name as it was given to `write`, and as `read` lists it. */
function isAskedFor(name: string, wave?: string, agent?: string): boolean {
  if (wave === undefined) return true;
  const parts = agent === undefined ? [wave] : [wave, agent];
  const stem = name.replace(/\.\w+$/, '');
  return [parts.join('/'), parts.map(segmentOf).join('/')].some(
    (path) => name === path || stem === path || name.startsWith(`${path}/`),
  );
}
