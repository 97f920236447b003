import { commands, type Disposable } from 'vscode';
import type { Usable } from '../server/protocol';
import type { ActiveFile } from './active-file';
import type { LanguageServer } from './language-server';

/** Menus need not follow each keystroke. */
const PAUSE_MS = 300;

/** Keeps the context keys that package.json hides commands by, where they can do nothing. */
export class UsableCommands {
  private keys: Record<string, unknown> = {};
  private timer: NodeJS.Timeout | undefined;

  constructor(server: LanguageServer, activeFile: ActiveFile, subscriptions: Disposable[]) {
    const refresh = (): void => {
      clearTimeout(this.timer);
      this.timer = setTimeout(async () => {
        const usable = await server.askQuietly('footprint/usable', activeFile.target);
        if (usable) this.set(usable);
      }, PAUSE_MS);
    };
    subscriptions.push(server.onDidChange(refresh), activeFile.onDidChange(refresh));
  }

  allows(command: string): boolean {
    return this.keys[`${command}.usable`] !== false;
  }

  private set(usable: Usable): void {
    const keys: Record<string, unknown> = { 'footprint.memoryKind': usable.memory };
    for (const [name, can] of Object.entries(usable.commands))
      keys[`footprint.${name}.usable`] = can;
    for (const [key, value] of Object.entries(keys))
      if (value !== this.keys[key]) void commands.executeCommand('setContext', key, value);
    this.keys = keys;
  }
}
