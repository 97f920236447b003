export const PROJECT_ERRORS = {
  /** The reason is a sentence that ends in what to do instead. */
  cannotEdit: (what: string, reason: string) => `${what} was left as it is: ${reason}`,
  configInvalid: (problems: string[]) => problems.join('\n'),
  notPinned: (nested: string[]) =>
    'No budget is pinned. Run "footprint pin", and commit footprint.json and footprint.lock. ' +
    'Or compare with a branch, as in "footprint check --base origin/main".' +
    (nested.length > 0 ? ` These folders are projects of their own: ${nested.join(', ')}.` : ''),
  modelNotPinned: (asked: string, pinned: string) =>
    `The budgets are pinned in ${pinned}, so they can't be judged in ${asked}. ` +
    `Leave --model out, or run "footprint pin --model ${asked}".`,
  hostPreviewed: () =>
    'Nothing was pinned, since another host is being previewed. Switch back to the configured one first.',
  pinAllFirst: () =>
    'One surface can\'t be pinned by itself, since the other budgets name no surface or are in conflict, or footprint.lock is missing, damaged or in another model. Run "footprint pin" once.',
  settingsInConflict: (keys: string[]) =>
    `Nothing was pinned: footprint.json has a merge conflict in ${keys.length > 0 ? `your own settings (${keys.join(', ')})` : 'which one side is not valid JSON'}. ` +
    'Resolve that part, then run "footprint pin" again. It mends the conflicts in the budgets.',
  baselineOfOne: () =>
    "--baseline is one project's lock, so it can't go with --recursive. Check that project by itself.",
  inProject: (folder: string, message: string) => `In ${folder}: ${message}`,
  nothingToPin: (unread: string[]) =>
    'There is nothing to pin: no tool, skill, agent, instruction file or memory was found. ' +
    'Ignored files, build output, tests and examples count once "include" in footprint.json lists them.' +
    (unread.length > 0
      ? ` Not read, so the floor of 0 is a lower bound: ${unread.join('; ')}.`
      : ''),
  floorUnsure: (problems: string[]) =>
    `Nothing was pinned, since part of the floor can't be read. Mend this first:\n${problems.join('\n')}`,
  nameUnknown: (name: string) =>
    `Nothing is named "${name}". "footprint report" lists the items; an id is file#name.`,
  nameAmbiguous: (name: string, ids: string[]) =>
    `"${name}" names ${ids.length} items. Use one of these ids: ${ids.join(', ')}`,
  lockDamaged: () =>
    'footprint.lock is damaged, perhaps by a merge. Run "footprint pin" to write it again.',
  lockNewer: (version: number) =>
    `footprint.lock has format ${version}, from a newer Footprint Lens. Update to read it.`,
  nothingChosen: () => 'Choose the item by its lens, its light bulb or its row in the Floor tree.',
  noFolder: () => 'This needs a project. Open a folder first.',
  commandTooLong: (name: string) =>
    `The command of ${name} is too long to show in full. Read it in its config, then run "footprint capture".`,
  untrusted: () => 'Nothing is started in Restricted Mode. Trust this workspace to measure it.',
  cannotAsk: (command: string) =>
    `This editor cannot ask questions. In a terminal, run: ${command}`,
  answerUnknown: (values: string[]) => `Answer ${values.join(' or ')}.`,
  answerEmpty: (wanted: string) => `Give ${wanted}.`,
  answerRefused: (question: string, problem: string) => `${question} ${problem}`,
  noDraft: (what: string, cause = 'It needs a name, a description and an input schema.') =>
    `${what} is not a tool definition. ${cause}`,
  notAFolder: (path: string) => `${path} is a file. Name its project's folder.`,
  fileExists: (file: string) => `${file} exists already. Choose another name, or edit that file.`,
};
