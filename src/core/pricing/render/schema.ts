import type { Json, JsonObject } from '../../base/entries';
import { isRecord } from '../../base/text/values';

export function isObject(value: Json | undefined): value is JsonObject {
  return isRecord(value);
}
