import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { UserError } from '../core/base/errors/user-error';
import { plainLines } from '../core/base/text/escape';
import { terminalOf } from './terminal';
import type { Process, Terminal } from './terminal';

type Register = (command: Command, terminal: Terminal) => void;

// Only the command that was asked for is loaded.
const COMMANDS = new Map<string, () => Promise<{ register: Register }>>([
  ['report', () => import('./commands/report')],
  ['check', () => import('./commands/check')],
  ['pin', () => import('./commands/pin')],
  ['plan', () => import('./commands/plan')],
  ['defer', () => import('./commands/defer')],
  ['revert', () => import('./commands/revert')],
  ['count', () => import('./commands/count')],
  ['capture', () => import('./commands/capture')],
  ['call', () => import('./commands/call')],
  ['usage', () => import('./commands/usage')],
  ['ladder', () => import('./commands/ladder')],
  ['memory', () => import('./commands/memory')],
  ['blackboard', () => import('./commands/blackboard')],
  ['hook', () => import('./commands/hook')],
  ['lsp', () => import('./commands/lsp')],
]);

/** Returns the exit code: 0 fine, 1 the gate refused or a tool failed, 2 bad usage, config or input. */
export async function run(process: Process, assets: URL): Promise<number> {
  const terminal = terminalOf(process, assets);
  const program = new Command('footprint')
    .description(
      'Counts the tokens sent to the model on every turn (the floor), and keeps them within a budget.',
    )
    .version(version)
    .exitOverride()
    .configureOutput({
      writeOut: (text) => process.stdout.write(text),
      writeErr: (text) => process.stderr.write(plainLines(text)),
    });
  const args = process.argv.slice(2);
  const asked = [...COMMANDS].filter(([name]) => name === args[0]);
  try {
    for (const [name, load] of asked.length > 0 ? asked : COMMANDS)
      (await load()).register(program.command(name), terminal);
    showUsageAfterErrors(program);
    await program.parseAsync(args, { from: 'user' });
    return terminal.exitCode;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
    const unexpected = error instanceof Error ? error.stack : error;
    terminal.warn(
      error instanceof UserError ? error.message : `Footprint Lens failed: ${unexpected}`,
    );
    return 2;
  }
}

/** Whoever guessed at a command's arguments learns their real shape at once. */
function showUsageAfterErrors(command: Command): void {
  const usage = command.createHelp().commandUsage(command);
  command.showHelpAfterError(`Usage: ${usage}\nAdd --help for more.`);
  command.commands.forEach(showUsageAfterErrors);
}
