import type { Command } from 'commander';
import { HOOK_EVENTS, HOOKS } from '../../core/memory/hook-events';
import { installHooks, uninstallHooks } from '../../core/memory/install-hooks';
import { runHook } from '../../hook/run-hook';
import { DiskFiles } from '../../node/disk-files';
import { homesOf } from '../../node/homes';
import { chosenRoot } from '../../node/memory/command-input';
import { applyAndList } from '../apply-and-list';
import type { Terminal } from '../terminal';

export function register(hook: Command, terminal: Terminal): void {
  const diskAt = (dir?: string): DiskFiles => {
    const root = chosenRoot(terminal, dir);
    return new DiskFiles(root, root, homesOf(terminal.env));
  };
  hook.description('load project memory into Claude Code, through its hooks');
  hook
    .command('install [dir]')
    .description("add the hooks and the skill to the project's .claude folder")
    .action((dir?: string) => {
      const disk = diskAt(dir);
      const fix = installHooks(disk, new TextDecoder().decode(terminal.readAsset('hook.cjs')));
      applyAndList(terminal, disk, fix, 'Commit these to share the hooks.');
    });
  hook
    .command('uninstall [dir]')
    .description('remove the hooks and the skill; the memory stays')
    .action((dir?: string) => {
      const disk = diskAt(dir);
      applyAndList(terminal, disk, uninstallHooks(disk));
    });
  for (const event of HOOK_EVENTS) {
    // A usage error exits with 2, which would block the agent.
    hook
      .command(event)
      .description(`answer ${HOOKS[event].hostEvent}, given Claude Code's JSON on standard input`)
      .allowUnknownOption()
      .allowExcessArguments()
      .action(() => runHook(event));
  }
}
