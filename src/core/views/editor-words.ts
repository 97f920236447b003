import { TITLES } from '../base/titles';
import type { CommandName } from '../base/titles';

/** A command of the editor that does what a message asks for. */
export interface Remedy {
  title: string;
  command: CommandName;
  surface?: string;
}

/** By the words that follow `footprint` in the terminal. The first match wins. */
const REMEDIES: [RegExp, CommandName][] = [
  [/^pin\b/, 'pin'],
  [/^capture --host copilot --from/, 'importChatLog'],
  [/^capture --host\b/, 'measureHost'],
  [/^capture --agent\b/, 'measureAgent'],
  [/^capture --hooks\b/, 'measureHooks'],
  [/^capture\b/, 'measureServer'],
  [/^plan --install-skill\b/, 'installSkill'],
  [/^plan\b/, 'planSavings'],
  [/^defer --cold\b/, 'deferCold'],
  [/^defer\b/, 'defer'],
  [/^revert\b/, 'revert'],
  [/^(report|check)\b/, 'showReport'],
  [/^usage import \S/, 'importLogs'],
  [/^usage import$/, 'importUsage'],
  [/^memory init\b/, 'initMemory'],
  [/^memory add\b/, 'addFact'],
  [/^memory index\b/, 'rebuildIndex'],
  [/^hook install\b/, 'installHooks'],
  [/^ladder\b/, 'whichRung'],
];

const QUOTED_COMMAND = /(["`])footprint ([^"`\n]+)\1/g;

/**
 * Messages are written for the terminal, with its commands in quotes. People in an editor may not
 * have the CLI, so each is swapped for the editor's own command.
 */
export function inEditorWords(message: string): { text: string; remedies: Remedy[] } {
  const remedies = new Map<string, Remedy>();
  const text = message.replace(QUOTED_COMMAND, (quoted, _quote, words: string) => {
    const [, command] = REMEDIES.find(([pattern]) => pattern.test(words)) ?? [];
    if (!command) return quoted;
    const title = TITLES[command];
    const [, inQuotes, plain] = /--surface (?:'(.*)'|(\S+))$/.exec(words) ?? [];
    const agent = /--agent (\S+)/.exec(words)?.[1];
    remedies.set(title, {
      title,
      command,
      surface: agent ? `agent:${agent}` : (inQuotes ?? plain),
    });
    return `"${title}"`;
  });
  return { text, remedies: [...remedies.values()] };
}
