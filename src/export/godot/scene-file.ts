// A tree of nodes as a `PackedScene`, in the lists that `scene/resources/packed_scene.cpp` keeps.

import { memoized } from '../../core/collections/memoized.ts';
import { plainName, UniqueNames } from '../gltf/engines/names.ts';
import { givenIn, type Link, type Properties, resourceFile, strings, type Variant } from './resource-file.ts';

export interface SceneNode {
  /** It is made plain, and unique among its siblings. */
  name: string;
  /** A class, or the scene that the node is an instance of. */
  type: string | Link;
  properties?: Properties;
  metadata?: Properties;
  children?: SceneNode[];
}

const NO_NODE = -1;
const INSTANCE_TYPE = 0x7fffffff;
const BUNDLE_VERSION = 3n;

export function sceneFile(folder: string, root: SceneNode): Uint8Array {
  const [names, variants, nodes]: [string[], Variant[], number[]] = [[], [], []];
  const nameAt = memoized((name: string) => names.push(name) - 1);
  const valueAt = (value: Variant) => variants.push(value) - 1;
  let count = 0;
  function add(
    { name, type, properties = {}, metadata = {}, children = [] }: SceneNode,
    parent: number,
    taken: UniqueNames,
  ) {
    const own = count++;
    const given = [
      ...givenIn(properties),
      ...givenIn(metadata).map(([key, value]) => [`metadata/${key}`, value] as const),
    ];
    const [typeAt, instance] = typeof type === 'string' ? [nameAt(type), NO_NODE] : [INSTANCE_TYPE, valueAt(type)];
    const owner = parent === NO_NODE ? NO_NODE : 0;
    nodes.push(parent, owner, typeAt, nameAt(taken.take(plainName(name) || '_')), instance, given.length);
    for (const [key, value] of given) nodes.push(nameAt(key), valueAt(value));
    // It is in no groups.
    nodes.push(0);
    const siblings = new UniqueNames();
    for (const child of children) add(child, own, siblings);
  }
  add(root, NO_NODE, new UniqueNames());
  const _bundled = {
    ...{ names: strings(names), variants, node_count: BigInt(count), nodes: Int32Array.from(nodes) },
    ...{ conn_count: 0n, conns: new Int32Array(), node_paths: [], editable_instances: [], version: BUNDLE_VERSION },
  };
  return resourceFile(folder, 'PackedScene', { _bundled });
}
