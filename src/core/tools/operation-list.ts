import type { Json } from '../base/entries';
import { ensure } from '../base/maps';
import { isRecord, valueAt } from '../base/text/values';
import type { JsonPath } from '../syntax/json-edit';
import type { Operation, Written } from './facts';
import type { Site } from '../sdks/code-value';

/** The operations of one edit, and what the user should know about it. */
export class OperationList {
  readonly operations: Operation[] = [];
  readonly notes = new Set<string>();
  private readonly touched = new Map<Written, Set<string>>();

  set(target: Written, path: JsonPath, value: Json, movedFrom?: Site): void {
    if (this.isNew(target, path))
      this.operations.push({ kind: 'set', target, path, value, movedFrom });
  }

  remove(target: Written, path: JsonPath): void {
    if (this.isNew(target, path)) this.operations.push({ kind: 'remove', target, path });
  }

  /** Removes a field with the objects that it leaves empty. */
  unset(target: Written, path: JsonPath): void {
    const parent = path.slice(0, -1);
    const around = parent.length > 0 ? valueAt(target.fields, ...parent) : undefined;
    const isAlone = isRecord(around) && Object.keys(around).length === 1;
    if (isAlone && !target.obstacleAt(parent)) this.unset(target, parent);
    else this.remove(target, path);
  }

  /** A tool may be in several requests, each of which asks for the same change. */
  private isNew(target: Written, path: JsonPath): boolean {
    const paths = ensure(this.touched, target, () => new Set<string>());
    return paths.size < paths.add(JSON.stringify(path)).size;
  }
}
