import type { Code, Severity } from './codes';
import { messageOf, UserError } from './errors/user-error';
import type { FileChange } from './text/edits';
import { FILE_START } from './text/source';
import type { Range } from './text/source';

export interface Fix {
  title: string;
  changes: FileChange[];
  /** Files that go once the changes are on the disk. */
  deletes?: string[];
  /** What may stop working. The user has to agree before the fix is applied. */
  warning?: string;
  /** Sentences on what else it does, or leaves undone. They are told once it is applied. */
  notes?: string[];
}

export type UntitledFix = Omit<Fix, 'title'>;

/** How to start a server, as a guess for the user to edit. One that worked before wins. */
export interface StartCommand {
  name: string;
  /** One line. */
  command?: string;
  /** Where it runs, relative to the project. */
  folder?: string;
}

export interface Problem {
  code: Code;
  file: string;
  range: Range;
  /** Plain text that names the cause and the remedy. */
  message: string;
  /** Where it differs from the code's default. */
  severity?: Severity;
  /** Reported only while the file is open, unless the project has `.foundry/` or sets the rule. */
  quiet?: boolean;
  /** It concerns a host that is present, but is not the one that the config names. */
  ofOtherHost?: boolean;
  fixes?: Fix[];
  /** Measuring this server mends it. */
  proposal?: StartCommand;
}

/** A fix that the editor runs as a command, since it writes files that nobody has open. */
export interface CommandFix {
  title: string;
  command:
    | 'pin'
    | 'measureServer'
    | 'measureAgent'
    | 'measureHooks'
    | 'chooseTools'
    | 'toolToSkill'
    | 'planSavings'
    | 'sectionToRule'
    | 'shorten';
  ids?: string[];
  surface?: string;
  /** Of the item: a section's key, or a parameter's name. */
  part?: string;
  /** It asks the user for something, which not every editor can do. */
  asks?: boolean;
  proposal?: StartCommand;
}

export type Offer = Fix | CommandFix;

/** Whatever went wrong with one file, as a diagnostic on that file. */
export function unreadable(file: string, error: unknown): Problem {
  const refusal =
    error instanceof UserError ? error : new UserError('fileUnreadable', file, messageOf(error));
  const code = refusal.key === 'fileTooLarge' ? 'LIMIT_EXCEEDED' : 'FILE_UNREADABLE';
  return { code, file, range: FILE_START, message: refusal.message };
}
