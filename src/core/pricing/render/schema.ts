import type { Json, JsonObject } from '../../entries';
import { isRecord } from '../../text/values';

export function isObject(value: Json | undefined): value is JsonObject {
  return isRecord(value);
}
