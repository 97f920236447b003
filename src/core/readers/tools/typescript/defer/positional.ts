import { argumentsOf } from '../syntax';
import type { Sighting } from '../tools/sightings';
import type { LiteralEdits } from './literals';

/**
 * `server.tool(name, description, shape, annotations, handler)` has no place for `_meta`, so it
 * becomes `registerTool`. The arguments stay where they are, with their comments.
 */
export function toRegisterTool(
  { call, site, parts }: Sighting,
  meta: string,
  edits: LiteralEdits,
): void {
  const method = site.field('function')?.field('property');
  const [name, ...rest] = argumentsOf(site);
  if (!call || !method || !name) return;
  edits.replace(method.start, method.end, 'registerTool');
  const { description, schema } = parts();
  const keys = [
    ...(description === undefined ? [] : ['description']),
    ...(schema === undefined ? [] : ['inputSchema']),
    'annotations',
  ];
  const options = rest.slice(0, -1);
  options.forEach(({ start }, index) =>
    edits.replace(start, start, `${index === 0 ? '{ ' : ''}${keys[index]}: `),
  );
  const { end } = options.at(-1) ?? name;
  edits.replace(end, end, options.length > 0 ? `, ${meta} }` : `, { ${meta} }`);
}
