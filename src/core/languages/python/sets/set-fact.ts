import { keysOf } from '../../../sdks/body';
import { decode } from '../../../sdks/decode/decode';
import type { Api } from '../../../sdks/lookup';
import { pythonSdkWithId } from '../../../sdks/python/lookup';
import type { Member, SetFact } from '../../../tools/facts';
import { sentAs } from '../../../tools/groups';
import { creationOf, lazy, reportedGaps } from '../evaluate/values';
import type { Arguments, Expression } from '../evaluate/values';
import { fieldsOf, siteAt, writtenAt } from '../facts/written';
import type { Handle } from '../facts/written';
import type { PythonNode } from '../syntax/node';
import { decoratorOf } from '../syntax/uses';
import { optionsValue, valueOf } from './code-value';
import { fallbackName, keyOfSet } from './identity';
import type { Members } from './members';
import { partKeys } from './options';
import { decorated, usesOn } from './uses';

/** The call that creates a server or an agent, or sends a request. */
export interface SetCall extends Expression {
  api: Api;
  options: Arguments;
  /** The call that stands for it: its own, or that of the function that makes it. */
  anchor: PythonNode;
}

/** `more` are the tools that it gets in other ways than by its options and its own decorators. */
export function setFact(
  set: SetCall,
  members: Members,
  more: Member<Handle>[] = [],
  rules = pythonSdkWithId(set.api.sdk.id),
): SetFact<Handle> {
  const { api, node, scope, options, anchor } = set;
  const { call, sdk } = api;
  const { module } = members;
  const isServer = call.kind === 'server';
  // Where another file reports the set itself, this one only adds to it.
  const isHere = scope.file === module.file;
  const given = optionsValue(set, { at: { node: anchor, scope }, sdk: sdk.id }, isHere);
  const prompts = usesOn(set, call.promptDecorators ?? [], decoratorOf, module).flatMap((at) => {
    const prompt = lazy(() => decorated(at));
    return valueOf(prompt, { at, sdk: sdk.id }) ?? [];
  });
  const decoded = decode(call, given, 'python', prompts);
  // What makes tools of the plain functions in its lists.
  const maker = isServer || rules?.takes ? rules : undefined;
  const grouped = decoded.groups.flatMap((group) => {
    const created = creationOf(group.value.raw());
    const listed = members.itemsOf(group.tools?.raw() ?? null, set, maker);
    const added = created ? members.registeredOn(created, created.scope) : [];
    return sentAs([...listed, ...added], group.send);
  });
  const others = [...members.registeredOn(set), ...grouped, ...more];
  const searches = !isServer && node.file.text.includes('tool_search');
  const isField = (key: string): boolean =>
    !partKeys(call).includes(key) ||
    (searches && keysOf(call.conversations ?? ['messages']).includes(key));
  const handle = { node, scope, options };
  return {
    ...writtenAt(handle, isServer ? {} : fieldsOf(handle, isField)),
    kind: isServer ? 'server' : 'agent',
    key: keyOfSet(anchor),
    name: decoded.name || fallbackName(anchor, call.kind !== 'request'),
    site: siteAt(anchor),
    sdk: sdk.id,
    model: decoded.model,
    parts: decoded.parts,
    unstable: decoded.unstable,
    tools: members.list(decoded.tools?.raw, set, maker, others),
    gaps: reportedGaps(decoded.gaps),
  };
}
