import type { Watched } from './watched';

export function watch(): Promise<Watched> {
  return Promise.resolve(new Map() as Watched);
}
