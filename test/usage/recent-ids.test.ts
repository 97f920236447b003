import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hashOf, RecentIds } from '../../src/node/usage/recent-ids';

test('it holds what a map that drops its oldest key holds', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(30), { minLength: 40, maxLength: 80 }), (hashes) => {
      const [recent, map] = [new RecentIds(7), new Map()];
      hashes.forEach((hash, value) => {
        expect(recent.get(hash)).toBe(map.get(hash));
        recent.set(hash, value);
        if (map.set(hash, value).size > 7) map.delete([...map.keys()][0]);
      });
      const held = [];
      recent.forEach((hash, value) => held.push([hash, value]));
      expect(held).toEqual([...map]);
    }),
  );
});

test('ids that differ in a few digits have different hashes', () => {
  const hashes = Array.from({ length: 200_000 }, (_, number) => hashOf(`msg_${number}`));
  expect(new Set(hashes).size).toBe(hashes.length);
});
