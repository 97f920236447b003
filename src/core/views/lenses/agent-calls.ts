import { lensAt } from './lens';
import type { LensProvider } from './lens';

export const agentCallLenses: LensProvider = (file, _items, { readings }) =>
  (readings.files.get(file)?.agentCalls ?? []).map(({ range, label, model, effort }) =>
    lensAt(range, label, `model: ${model ?? 'not set'}`, `effort: ${effort ?? 'not set'}`),
  );
