import { TITLES } from '../titles';

export const PROJECT_ERRORS = {
  /** The reason is a sentence that ends in what to do instead. */
  cannotEdit: (what: string, reason: string) => `${what} was left as it is: ${reason}`,
  configInvalid: (problems: string[]) => problems.join('\n'),
  notPinned: (nested: string[]) =>
    'No budget is set. Run "footprint pin" to set the budget, and commit footprint.json and footprint.lock. ' +
    'Or compare with a branch, as in "footprint check --base origin/main".' +
    (nested.length > 0 ? ` These folders are projects of their own: ${nested.join(', ')}.` : ''),
  modelNotPinned: (asked: string, pinned: string) =>
    `The budgets were counted for ${pinned}, so they can't be checked for ${asked}. ` +
    `Leave --model out, or run "footprint pin --model ${asked}" to count them again.`,
  hostPreviewed: () =>
    `No budget was set, since you are previewing another coding agent. Go back to this project's own with "${TITLES.switchHost}", and try again.`,
  pinAllFirst: () =>
    'This budget can\'t be set by itself: the other budgets are in an old format or a merge conflict, or footprint.lock is missing, damaged or for another model. Run "footprint pin" once, for all of them.',
  settingsInConflict: (keys: string[]) =>
    `No budget was set: footprint.json has a merge conflict in ${keys.length > 0 ? `your own settings (${keys.join(', ')})` : 'which one side is not valid JSON'}. ` +
    'Resolve that part, then run "footprint pin" again. It resolves the conflicts in the budgets.',
  baselineOfOne: () =>
    "--baseline is one project's lock, so it can't go with --recursive. Check that project by itself.",
  inProject: (folder: string, message: string) => `In ${folder}: ${message}`,
  nothingToPin: (unread: string[]) =>
    'No budget was set, since no tool, skill, agent, instruction file or memory was found. ' +
    'Ignored files, build output, tests and examples count once "include" in footprint.json lists them.' +
    (unread.length > 0
      ? ` These could not be read, so something may be sent after all: ${unread.join('; ')}.`
      : ''),
  floorUnsure: (problems: string[]) =>
    `No budget was set, since part of the floor can't be read. Fix this first:\n${problems.join('\n')}`,
  nameUnknown: (name: string) =>
    `Nothing is named "${name}". Run "footprint report" to list the items. An id has the form file#name.`,
  nameAmbiguous: (name: string, ids: string[]) =>
    `"${name}" names ${ids.length} items. Use one of these ids: ${ids.join(', ')}`,
  lockDamaged: () =>
    'footprint.lock is damaged, perhaps by a merge. Run "footprint pin" to write it again.',
  lockNewer: (version: number) =>
    `footprint.lock has format ${version}, from a newer Footprint Lens. Update to read it.`,
  nothingChosen: () =>
    'Nothing is chosen. Run this from the line above an item, its light bulb, or its row in the Floor view.',
  noFolder: () => 'This needs a project. Open a folder first.',
  commandTooLong: (name: string) =>
    `The command of ${name} is too long to show here. Read it in its config, then run "footprint capture".`,
  untrusted: () =>
    'Measuring runs a program, which Restricted Mode does not allow. Trust this workspace, and try again.',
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
