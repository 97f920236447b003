import { LIMITS } from '../limits';

export const FILE_ERRORS = {
  pathMissing: (path: string) => `${path} does not exist. Check the path.`,
  fileMissing: (path: string) => `${path} is not a file. Check the path.`,
  fileNotText: (path: string) => `${path} is not text. Save it as UTF-8 and try again.`,
  fileUnreadable: (file: string, cause: string) =>
    `${file} can't be read (${cause}). Fix it, or list it under "exclude" in footprint.json.`,
  fileUnwritable: (file: string, cause: string) =>
    `${file} can't be written (${cause}). Check its permissions and the free space.`,
  fileReadOnly: (file: string) =>
    `${file} is read-only, so it was left as it is. Make it writable and try again.`,
  fileChanged: (file: string) =>
    `${file} was left as it is: it changed meanwhile, or the editor refused the edit. Try again.`,
  fileUnsaved: (file: string) => `${file} has unsaved changes. Save or revert it, and try again.`,
  fileTooLarge: (file: string) =>
    `${file} is over the limit of ${LIMITS.fileBytes / 2 ** 20} MiB. ` +
    'Split it, or list it under "exclude" in footprint.json.',
  pathEscapes: (file: string, folder: string) =>
    `${file} leads out of ${folder === '.' ? 'the project' : folder} through a link, so nothing was written. Remove the link.`,
  linkBroken: (link: string) =>
    `${link} is a link that leads nowhere, so nothing was written. Fix or remove it.`,
  fileInConflict: (file: string) =>
    `${file} has the markers of a merge conflict, so nothing was written. Resolve the conflict first.`,
  wouldShare: (from: string, to: string) =>
    `Git ignores ${from} and not ${to}, so private text would be committed. Nothing was written. ` +
    `Have Git ignore ${to} too, as in .git/info/exclude, and try again.`,
  wouldHide: (from: string, to: string) =>
    `Git ignores ${to} and not ${from}, so your team would lose that text. Nothing was written. ` +
    `"git check-ignore -v ${to}" shows the rule to change.`,
  moveNeedsTrust: () =>
    'Moving text needs Git, to keep private text private, and Restricted Mode runs nothing. Trust this folder first.',
  nothingToRevert: () =>
    'There is nothing to revert: Footprint Lens has no change left in this project.',
  editedSince: (file: string, title: string) =>
    `${file} was edited after "${title}", so the other files of that change were left as they are. To take it all back, undo those edits and run "footprint revert".`,
  saveToFinish: (file: string) => `Save ${file}, and run this again to finish.`,
  gitUnreadable: (cause: string) =>
    `Git could not read this repository (${cause}). Run this in a clone where "git status" works.`,
  refUnknown: (ref: string) =>
    `Git has no commit "${ref}" here. Run "git fetch", and name a branch that "git branch --all" lists, such as origin/main.`,
  refUnrelated: (ref: string) =>
    `This checkout shares no history with "${ref}". Name the branch that it started from.`,
  cloneShallow: (ref: string) =>
    `This clone is shallow, and lacks the commit where it parted from "${ref}". ` +
    'Run "git fetch --unshallow origin" and fetch that branch, or give actions/checkout "fetch-depth: 0".',
  clonePartial: () =>
    'This partial clone lacks files of the base, and nothing is fetched unasked. ' +
    'Run "git diff --stat --merge-base REF" once, which fetches them, or clone without --filter.',
  baseNotFetched: (cause: string) =>
    `The base could not be fetched (${cause}). Give the job "contents: read", or give actions/checkout "fetch-depth: 0".`,
  notThePullRequest: () =>
    'The base branch is checked out, so the pull request was not judged. Give actions/checkout "ref: ${{ github.event.pull_request.head.sha }}".',
  submoduleShallow: (folder: string) =>
    `The submodule ${folder} lacks the commit that the base has it at. ` +
    'Run "git fetch --unshallow" in it, or give actions/checkout "fetch-depth: 0".',
  gitFailed: (cause: string) =>
    `Git could not say which files it ignores (${cause}), so nothing was written. Make "git status" work here, and try again.`,
  fileNotUtf8: (file: string) =>
    `${file} is not UTF-8, so editing it could damage it. Save it as UTF-8 and try again.`,
};
