/** A command of the editor that does what a message asks for. */
export interface Remedy {
  title: string;
  /** Its id, after `footprint.`. */
  command: string;
  surface?: string;
}

/** By the words that follow `footprint` in the terminal. The first match wins. */
const REMEDIES: [RegExp, Remedy][] = [
  [/^pin\b/, { title: 'Pin Budget', command: 'pin' }],
  [
    /^capture --host copilot --from/,
    { title: 'Import Copilot Chat Log…', command: 'importChatLog' },
  ],
  [/^capture --host\b/, { title: 'Measure My Coding Agent', command: 'measureHost' }],
  [/^capture --agent\b/, { title: 'Measure Agent', command: 'measureAgent' }],
  [/^capture --hooks\b/, { title: 'Measure Start Hooks', command: 'measureHooks' }],
  [/^capture\b/, { title: 'Measure MCP Server', command: 'measureServer' }],
  [/^plan\b/, { title: 'Plan Savings', command: 'planSavings' }],
  [/^defer --cold\b/, { title: 'Defer All Cold Tools', command: 'deferCold' }],
  [/^defer\b/, { title: 'Defer', command: 'defer' }],
  [/^revert\b/, { title: 'Revert Last Change', command: 'revert' }],
  [/^(report|check)\b/, { title: 'Show Report', command: 'showReport' }],
  [/^usage import \S/, { title: 'Import Usage from Files…', command: 'importLogs' }],
  [/^usage import$/, { title: 'Import Usage', command: 'importUsage' }],
  [/^memory init\b/, { title: 'Set Up Project Memory', command: 'initMemory' }],
  [/^memory add\b/, { title: 'Add a Fact…', command: 'addFact' }],
  [/^memory index\b/, { title: 'Rebuild Memory Index', command: 'rebuildIndex' }],
  [/^hook install\b/, { title: 'Install Agent Hooks', command: 'installHooks' }],
  [/^ladder\b/, { title: 'Which Rung?', command: 'whichRung' }],
];

const QUOTED_COMMAND = /(["`])footprint ([^"`\n]+)\1/g;

/**
 * Messages are written for the terminal, with its commands in quotes. People in an editor may not
 * have the CLI, so each is swapped for the editor's own command.
 */
export function inEditorWords(message: string): { text: string; remedies: Remedy[] } {
  const remedies = new Map<string, Remedy>();
  const text = message.replace(QUOTED_COMMAND, (quoted, _quote, words: string) => {
    const [, remedy] = REMEDIES.find(([pattern]) => pattern.test(words)) ?? [];
    if (!remedy) return quoted;
    const [, inQuotes, plain] = /--surface (?:'(.*)'|(\S+))$/.exec(words) ?? [];
    const agent = /--agent (\S+)/.exec(words)?.[1];
    remedies.set(remedy.title, {
      ...remedy,
      surface: agent ? `agent:${agent}` : (inQuotes ?? plain),
    });
    return `"${remedy.title}"`;
  });
  return { text, remedies: [...remedies.values()] };
}
