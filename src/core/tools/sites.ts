import type { Files } from '../base/files';
import { ensure } from '../base/maps';
import { Source } from '../base/text/source';
import type { Range } from '../base/text/source';
import type { Site } from '../sdks/code-value';

/** Turns the sites of one reading into ranges. */
export class Sites {
  private readonly sources = new Map<string, Source>();

  constructor(
    readonly source: Source,
    private readonly files: Pick<Files, 'read'>,
  ) {
    this.sources.set(source.file, source);
  }

  sourceOf(file: string): Source {
    return ensure(this.sources, file, () => new Source(file, this.files.read(file) ?? ''));
  }

  rangeOf({ file, start, end }: Site): Range {
    return this.sourceOf(file).range(start, end);
  }

  isHere({ file }: Site): boolean {
    return file === this.source.file;
  }
}
