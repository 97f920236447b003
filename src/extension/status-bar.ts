import { isDeepStrictEqual } from 'node:util';
import { commands, MarkdownString, StatusBarAlignment, ThemeColor, window } from 'vscode';
import type { Disposable } from 'vscode';
import type { Status } from '../core/views/status';
import type { ActiveFile } from './active-file';
import type { LanguageServer } from './language-server';
import { oneAtATime } from './one-at-a-time';
import { titleOf } from './titles';

const PIN = 'footprint.pin';
const LINKS = {
  'footprint.switchHost': titleOf('switchHost'),
  'footprint.previewModel': titleOf('previewModel'),
  'footprint.showMenu': titleOf('showMenu'),
};

function tooltipOf({ tooltip, pin }: Status): MarkdownString {
  const links = Object.entries(LINKS).map(([id, title]) => `[${title}](<command:${id}>)`);
  const target = encodeURIComponent(JSON.stringify([{ surface: pin?.surface }]));
  if (pin) links.unshift(`[$(pin) ${pin.title}](<command:${PIN}?${target}>)`);
  const markdown = new MarkdownString(`${tooltip}\n\n---\n\n${links.join(' · ')}`, true);
  markdown.isTrusted = { enabledCommands: [PIN, ...Object.keys(LINKS)] };
  return markdown;
}

/** The floor of the active file's surface against its budget. */
export class StatusBar {
  readonly item = window.createStatusBarItem('floor', StatusBarAlignment.Right, 101);
  private readonly pinItem = window.createStatusBarItem('pin', StatusBarAlignment.Right, 100.9);
  /** Null while the item is hidden. */
  status: Status | null = null;

  constructor(server: LanguageServer, activeFile: ActiveFile, subscriptions: Disposable[]) {
    this.item.name = 'Footprint Lens';
    this.item.command = { title: 'Show the floor', command: 'footprint.floor.focus' };
    this.pinItem.name = `Footprint Lens: ${titleOf('pin')}`;
    const refresh = oneAtATime(async () => {
      this.draw((await server.askQuietly('footprint/status', activeFile.target)) ?? null);
    });
    subscriptions.push(this.item, this.pinItem);
    subscriptions.push(server.onDidChange(refresh), activeFile.onDidChange(refresh));
  }

  private draw(status: Status | null): void {
    // The editor closes an open tooltip when it is set again, even to the same text.
    if (isDeepStrictEqual(status, this.status)) return;
    if (status?.hasItems !== this.status?.hasItems) {
      void commands.executeCommand('setContext', 'footprint.hasItems', status?.hasItems);
    }
    this.status = status;
    this.drawPin(status?.pin);
    if (!status) return this.item.hide();
    this.item.text = status.text;
    this.item.tooltip = tooltipOf(status);
    this.item.backgroundColor =
      status.state === 'fine'
        ? undefined
        : new ThemeColor(`statusBarItem.${status.state}Background`);
    this.item.show();
  }

  private drawPin(pin: Status['pin']): void {
    if (!pin) return this.pinItem.hide();
    const { title, detail, surface } = pin;
    this.pinItem.text = `$(pin) ${title}`;
    this.pinItem.tooltip = detail;
    this.pinItem.command = { title, command: PIN, arguments: [{ surface }] };
    this.pinItem.show();
  }
}
