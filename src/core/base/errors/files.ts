import { LIMITS } from '../limits';

export const FILE_ERRORS = {
  pathMissing: (path: string) => `${path} does not exist. Check the path.`,
  fileMissing: (path: string) => `${path} is not a file. Check the path.`,
  fileNotText: (path: string) => `${path} is not text. Save it as UTF-8 and try again.`,
  fileUnreadable: (file: string, cause: string) =>
    `${file} can't be read (${cause}). Mend it, or list it under "exclude" in footprint.json.`,
  fileUnwritable: (file: string, cause: string) =>
    `${file} can't be written (${cause}). Check its permissions and the free space.`,
  fileTooLarge: (file: string) =>
    `${file} is over the limit of ${LIMITS.fileBytes / 2 ** 20} MiB. ` +
    'Split it, or list it under "exclude" in footprint.json.',
  pathEscapes: (file: string, folder: string) =>
    `${file} leads out of ${folder === '.' ? 'the project' : folder} through a link, so nothing was written. Remove the link.`,
  fileNotUtf8: (file: string) =>
    `${file} is not UTF-8, so editing it could damage it. Save it as UTF-8 and try again.`,
};
