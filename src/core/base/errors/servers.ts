export const lastOutput = (output: string): string =>
  output === '' ? '' : `\nIts last output:\n${output}`;

export const SERVER_ERRORS = {
  formatNewer: (file: string, schema: string) =>
    `${file} is in the format ${schema}, which this version can't read. Update Footprint Lens.`,

  tiesDamaged: (file: string) =>
    `${file} is damaged, perhaps by a merge. Restore it, or measure again and run "footprint pin".`,

  serverConfigInvalid: (file: string, line: number, message: string) =>
    `${file}:${line}: ${message}`,
  serverUnknown: (name: string, known: string[]) =>
    `No MCP config here has a server named ${name}. ` +
    (known.length > 0 ? `Choose from ${known.join(', ')}, or give` : 'Give') +
    ' its command with "footprint capture NAME -- COMMAND".',
  serversNone: () =>
    'No MCP server is configured and enabled here. Name one, or give its command, with ' +
    '"footprint capture NAME -- COMMAND".',
  serverNameNeeded: () => 'Give one name and then the command: footprint capture NAME -- COMMAND',
  toolOfServer: (id: string, server: string) =>
    `${id} was left as it is: a coding agent defers all the tools of a configured server, or none. Run "footprint defer ${server}".`,
  coldInServers: (names: string[]) =>
    `The only rarely used tools belong to configured servers (${names.join(', ')}), and a coding agent defers all of a server's tools or none. ` +
    'Use the quick fix on the server\'s entry in the MCP config, or "footprint defer SERVER".',
  serverNotAlone: (name: string) =>
    `${name} is a server, and can't be deferred together with other items. Defer it by itself.`,
  serverNotDeferrable: (name: string, host: string) =>
    `${name} was left as it is: ${host} defers its tools already, or has no setting for that. ` +
    'Run "footprint report" to see how each one loads.',
  serverLeftAlone: (name: string, cause: string) => `${name} was left as it is: ${cause}.`,
  serverEntryInvalid: (name: string, file: string, cause: string) =>
    `${name} can't be started: ${cause}. Fix its entry in ${file}.`,
  serverSandboxed: (name: string) =>
    `${name} has "sandboxEnabled", and only VS Code can start it in that sandbox. ` +
    'To measure it outside, give its command: footprint capture NAME -- COMMAND',
  variableUnset: (name: string, variable: string) =>
    `${name} needs the environment variable ${variable}, which is not set. Set it and try again.`,
  inputNeeded: (name: string, id: string) =>
    `${name} asks for the input "${id}". Give it with --input ${id}=VALUE.`,
  inputInvalid: () => '--input takes an id and a value: --input ID=VALUE',
  captureFailed: (name: string, cause: string, output: string) =>
    `${name} was not measured: ${cause} Any earlier measurement is kept.${lastOutput(output)}`,
  signInNeeded: (name: string) =>
    `${name} was not measured: it answered HTTP 401. Add --sign-in to sign in through a browser, ` +
    'or give it a token in a header.',
  commandNeedsShell: () =>
    'No shell runs this command, so it can\'t have ; | & < > ( ) or `. Quote them, or write sh -c "…".',
  commandsDamaged: (path: string) =>
    `${path} is damaged, or from a newer version. Delete it, and give the commands again.`,
  capturesFailed: (names: string[]) => `Not measured: ${names.join(', ')}. The causes are above.`,
  captureCancelled: (name: string) =>
    `Measuring ${name} was cancelled. Any earlier measurement is kept.`,

  serverOff: (name: string, file?: string) =>
    file
      ? `${name} was not called: ${file} switches it off. Switch it on there first.`
      : `${name} was not called: it is switched off, and no skill replaces it. Switch it on first.`,
  callBarred: (name: string, barriers: string) =>
    `${name} was not called, since that would get round ${barriers}. Use the tool through your coding agent.`,
  toolNotListed: (name: string, tool: string) =>
    `${name} lists no tool named ${tool}, so nothing was called. Its skill or "footprint report" has the names.`,
  toolNeedsPrompt: (name: string, tool: string) =>
    `${name} wants a person to allow each call of ${tool}, so nothing was called. Use the tool through your coding agent.`,
  argumentsInvalid: (tool: string) =>
    `The arguments of ${tool} are not a JSON object, so nothing was called. ` +
    `Write them as '{"name": "value"}', or give @FILE, or - for standard input.`,
  numberTooLarge: (tool: string, number: string) =>
    `${number} would reach ${tool} rounded, so nothing was called. Give it as a string.`,
  callFailed: (name: string, running: string | undefined, cause: string, output: string) =>
    (running
      ? `${name} gave no result for ${running}: ${cause} The tool may have run.`
      : `${name} was not called: ${cause}`) + lastOutput(output),

  nothingCold: (advice: string) => `No tool is known to be both large and rarely called. ${advice}`,
  usageDamaged: (file: string, cause: string) =>
    `${file} is damaged: ${cause}. Restore it, or delete it and run "footprint usage import".`,
  usageFull: (file: string, limit: string) =>
    `${file} would be over the limit of ${limit}. Delete it, and import fewer logs.`,
  logsNone: (where: string) =>
    `No log was found ${where}. Name a log, or a folder of .jsonl files, with "footprint usage import PATH".`,
  logUnreadable: (path: string, cause: string) =>
    `${path} can't be read (${cause}), so nothing was imported. Fix it, or name the other logs.`,
  logUnknown: (path: string) =>
    `${path} is not a Claude Code or Codex transcript, and no line of it has the form ` +
    '{"conversation": "id", "tools": ["name"]}. ' +
    (/\.(gz|zst|zip|bz2|xz)$/i.test(path)
      ? 'Decompress it first.'
      : 'Convert it to that, one line a turn.'),
  importCancelled: () => 'The import was cancelled, and nothing was changed.',
};
