import { Range, Uri, type Command } from 'vscode';
import type { FileLine } from '../server/protocol';

export function goTo({ uri, line }: FileLine): Required<Omit<Command, 'tooltip'>> {
  return {
    title: 'Go to definition',
    command: 'vscode.open',
    arguments: [Uri.parse(uri), { selection: new Range(line, 0, line, 0) }],
  };
}
