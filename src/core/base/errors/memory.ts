import { isPersonal } from '../files';

export const MEMORY_ERRORS = {
  memoryMissing: (folder: string) =>
    `${folder} has no .foundry folder. Run \`footprint memory init\` to make one.`,
  memoryIsFile: (file: string) =>
    `This project's memory is ${file}. Read or edit that file directly: this command is only for ` +
    'memory in a .foundry folder, so nothing was changed.',
  memoryNotCounted: (file: string) =>
    `This project's memory is ${file}, which is not counted with the project. ` +
    (isPersonal(file)
      ? 'Run "footprint report --user" to count your own files too.'
      : 'To count it, list it under "include" in footprint.json, and not under "exclude".'),
  textLength: (length: number, longest: number) =>
    `Give 1 to ${longest} characters. This has ${length}.`,
  memoryFolderInvalid: (path: string) => `${path} is not a folder. Name the project's folder.`,
  memoryBusy: (lock: string) =>
    `Another process has held ${lock} for too long. Try again, or remove that folder.`,
  factInvalid: (fault: string) => `The fact was not added: ${fault}.`,
  artifactEmpty: () => 'The artifact is empty. Give its JSON with --file, or on standard input.',
  artifactNotJson: (cause: string) =>
    `An artifact is a JSON object or an array of objects (${cause}). ` +
    'Put prose in a field, such as {"summary": "…", "details": "…"}.',
  artifactUnreadable: (file: string, cause: string) =>
    `${file} can't be read (${cause}). Check the path.`,
  artifactExists: (file: string) =>
    `${file} already holds another artifact. Choose another name, or pass --force to replace it.`,
  artifactMissing: (name: string) =>
    `The blackboard has nothing for ${name}. \`footprint blackboard read\` lists what it holds.`,
  memoryInputTooLarge: (mebibytes: number) =>
    `The input is over the limit of ${mebibytes} MiB. Split it.`,
  hookSettingsInvalid: (file: string, fault: string) =>
    `${file} was left as it is, because ${fault}. Fix it and try again.`,
  hookScriptForeign: (file: string) =>
    `${file} was not written by Footprint Lens, so it was left as it is. Rename it and try again.`,
  hookFormatNewer: (file: string) =>
    `${file} was written by a newer Footprint Lens. Update, and try again.`,
};
