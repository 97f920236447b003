import type { ReadAsset } from '../../base/files';
import type { Source } from '../../base/text/source';
import type { Import } from '../../readers/imports';

/** What the search for text knows of a project. */
export interface WatchInputs {
  /** The source files that count, in a fixed order. */
  sources: string[];
  /** The files of any other kind in the folders that count. */
  others(): string[];
  /** Undefined for a file that is missing, can't be read, or that Git ignores. */
  read(file: string): Source | undefined;
  /** `file` is absent for a library. */
  importsOf(file: string): (Import & { file?: string })[];
  /** The file, and the source files that may call what it declares. */
  above(file: string): string[];
  packageOf(file: string): string;
  readAsset: ReadAsset;
  /** Lets the editor's messages through. */
  pause?: () => Promise<void>;
}

/** A string or a text file that may be sent. */
export interface Found {
  source: Source;
  start: number;
  end: number;
  /** The declaration at the top of its file that holds it. Empty where there is none. */
  holder: string;
  text: string;
}
