import { NO_RANK, type Vocabulary } from './vocabulary';

/** A candidate merge is one number, so that the lowest rank comes first, then the leftmost. */
const POSITIONS = 2 ** 16;

function push(heap: number[], value: number): void {
  let at = heap.length;
  while (at > 0) {
    const parent = heap[(at - 1) >> 1] ?? 0;
    if (parent <= value) break;
    heap[at] = parent;
    at = (at - 1) >> 1;
  }
  heap[at] = value;
}

function pop(heap: number[]): number {
  const top = heap[0] ?? 0;
  const last = heap.pop() ?? 0;
  if (heap.length === 0) return top;
  let at = 0;
  for (let child = 1; child < heap.length; child = 2 * at + 1) {
    if (child + 1 < heap.length && (heap[child + 1] ?? 0) < (heap[child] ?? 0)) child++;
    const lower = heap[child] ?? 0;
    if (last <= lower) break;
    heap[at] = lower;
    at = child;
  }
  heap[at] = last;
  return top;
}

/** Byte-pair encodes the first `length` bytes, fewer than 65,536, and returns the tokens' ranks. */
export function merge(vocabulary: Vocabulary, bytes: Uint8Array, length: number): number[] {
  const whole = vocabulary.rankOf(bytes, 0, length);
  if (whole !== NO_RANK) return [whole];

  // The parts are a linked list, each known by the position of its first byte.
  const next: number[] = [];
  const previous: number[] = [];
  const pairRank: number[] = [];
  const heap: number[] = [];
  const after = (start: number): number => next[start] ?? length;
  const offer = (start: number): void => {
    const second = after(start);
    const rank = second < length ? vocabulary.rankOf(bytes, start, after(second)) : NO_RANK;
    pairRank[start] = rank;
    if (rank !== NO_RANK) push(heap, rank * POSITIONS + start);
  };
  for (let at = 0; at < length; at++) {
    next.push(at + 1);
    previous.push(at - 1);
  }
  for (let at = 0; at < length; at++) offer(at);

  while (heap.length > 0) {
    const candidate = pop(heap);
    const start = candidate % POSITIONS;
    if (pairRank[start] !== (candidate - start) / POSITIONS) continue;
    const second = after(start);
    pairRank[second] = NO_RANK;
    next[start] = after(second);
    previous[after(second)] = start;
    offer(start);
    if (start > 0) offer(previous[start] ?? 0);
  }

  const ranks: number[] = [];
  for (let at = 0; at < length; at = after(at)) ranks.push(vocabulary.rankOf(bytes, at, after(at)));
  return ranks;
}
