import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import * as z from 'zod';
import { UserError } from '../../core/base/errors/user-error';
import { shellWords } from '../../core/base/text/shell-words';
import { homesOf } from '../homes';
import { writeAtomically } from '../write';
import { FLAG } from './given-values';

const SCHEMA = 'footprint-commands/1';
/** Stands for a value that was not stored, and has to be typed again. */
export const LEFT_OUT = '…';

/** The whole commands, for as long as the editor runs, by project and server. */
const typed = new Map<string, string>();

/** A command line as the user typed it, and where it runs, relative to the project. */
const COMMAND = z.object({ name: z.string(), command: z.string(), folder: z.string() });
type StartCommand = z.infer<typeof COMMAND>;

const STORE = z.object({
  schema: z.literal(SCHEMA),
  servers: z.array(COMMAND.extend({ project: z.string() })),
});

const pathOf = (env: NodeJS.ProcessEnv): string =>
  join(homesOf(env).home, '.footprint', 'commands.json');
const keyOf = (project: string, { name }: StartCommand): string => JSON.stringify([project, name]);

/**
 * The commands that measured a project's own servers. They are kept in the home folder, since one
 * that came with a repository must not run at a single click.
 */
export function rememberedCommands(env: NodeJS.ProcessEnv, root: string): StartCommand[] {
  return readStore(env)
    .filter(({ project }) => project === root)
    .map((one) => ({ ...one, command: typed.get(keyOf(root, one)) ?? one.command }));
}

export function remember(env: NodeJS.ProcessEnv, project: string, server: StartCommand): void {
  const others = readStore(env).filter(
    (one) => one.project !== project || one.name !== server.name,
  );
  typed.set(keyOf(project, server), server.command);
  const command = storable(server.command, resolve(project, server.folder));
  const store = { schema: SCHEMA, servers: [...others, { project, ...server, command }] };
  writeAtomically(pathOf(env), `${JSON.stringify(store, null, 2)}\n`, 0o600);
}

function readStore(env: NodeJS.ProcessEnv): z.infer<typeof STORE>['servers'] {
  try {
    return STORE.parse(JSON.parse(new TextDecoder().decode(readFileSync(pathOf(env))))).servers;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return [];
    throw new UserError('commandsDamaged', pathOf(env));
  }
}

/** Keeps what says which program runs: its name, subcommands, flags, module and files. */
function storable(line: string, folder: string): string {
  const words = shellWords(line).map(({ text }) => text);
  const program = words.findIndex((word) => !/^\w+=/.test(word));
  const kept = words.map((word, at) => {
    const before = words[at - 1] ?? '';
    const isName =
      before === '-m' ? /^[\w.]+$/.test(word) : !/^-[^y]/.test(before) && /^[a-z-]+$/.test(word);
    const isFile = word !== '' && existsSync(resolve(folder, word));
    if (at === program || (at > program && (FLAG.test(word) || isName || isFile)))
      return /^[^\s"';|&<>()`]+$/.test(word) ? word : `"${word.replace(/"|\\$/g, '\\$&')}"`;
    return `${/^-*\w[\w-]*=(?!=|$)/.exec(word)?.[0] ?? ''}${LEFT_OUT}`;
  });
  return kept.join(' ');
}
