import type { Road } from '../document/schema/road.ts';
import type { World } from '../document/schema/world.ts';
import { tidied } from './entries.ts';

export type End = 'from' | 'to';

/** The keys of a road that speak of one end only. */
export const END_KEYS = {
  from: {
    port: 'fromPortDeg',
    sign: 'fromSign',
    turns: 'turnsBackward',
    setback: 'fromSetbackM',
    piecePort: 'fromPort',
  },
  to: { port: 'toPortDeg', sign: 'toSign', turns: 'turnsForward', setback: 'toSetbackM', piecePort: 'toPort' },
} as const;

export const otherEnd = (end: End): End => (end === 'from' ? 'to' : 'from');

/** A road's end at a node. A loop gives its node two. */
export interface NodeArm {
  id: string;
  road: Road;
  end: End;
}

export function armsAt({ roads }: World, node: string): NodeArm[] {
  const arms: NodeArm[] = [];
  for (const [id, road] of Object.entries(roads)) {
    if (road.from === node) arms.push({ id, road, end: 'from' });
    if (road.to === node) arms.push({ id, road, end: 'to' });
  }
  return arms;
}

/** The road with one end at another node, and nothing left that spoke of the old one. */
export function endedAt(road: Road, end: End, node: string): Road {
  const { port, sign, turns, setback, piecePort } = END_KEYS[end];
  return tidied({
    ...road,
    [end]: node,
    [port]: undefined,
    [sign]: undefined,
    [turns]: undefined,
    [setback]: undefined,
    [piecePort]: undefined,
  });
}
