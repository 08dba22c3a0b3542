// Takes the roads' requests for props and piers, and the finished ground, and stands each on it. A square of the plan is one
// job. It also sees the props that are asked for just beyond its border, since no two may crowd each other.

import { flattened, groupBy } from '../../core/collections/group-by.ts';
import type { Box } from '../../core/geometry/loops.ts';
import { boxLoop, boxOf, inBox } from '../../core/geometry/loops.ts';
import type { Point } from '../../core/geometry/vector.ts';
import type { Pier } from '../../roads/structures/piers.ts';
import { raisePiers } from '../../roads/structures/piers.ts';
import { drawBoards } from '../../scenery/props/boards/draw-boards.ts';
import type { PlacedProp, PropRequest } from '../../scenery/props/place-props.ts';
import { APART_M, standProps } from '../../scenery/props/place-props.ts';
import type { FinishedGround, GroundTile } from '../../scenery/terrain/ground-tiles.ts';
import { groundOn } from '../../scenery/terrain/ground-tiles.ts';
import type { Stage, Steps } from '../../world/built/jobs.ts';
import { outputsOf } from '../../world/built/jobs.ts';
import type { MeshPart } from '../../world/built/mesh.ts';

/** What one run asks for in one square. */
export interface FittingRequests {
  column: number;
  row: number;
  props: PropRequest[];
  piers: Pier[];
  /** It holds every place at which they ask for the ground. */
  box: Box;
}

export interface Fittings {
  parts: MeshPart[];
  props: PlacedProp[];
}

const SQUARE_M = 128;

const squareOf = ({ x, z }: Point) => ({ column: Math.floor(x / SQUARE_M) + 0, row: Math.floor(z / SQUARE_M) + 0 });
const nameOf = ({ column, row }: { column: number; row: number }) => `${column},${row}`;
const standsOf = ({ stands, spare }: PropRequest) => [...stands, ...(spare?.stands ?? [])];

/** A prop is listed in its own square, which is that of its first stand, and in any other that it comes near. */
export function bySquare(props: readonly PropRequest[], piers: readonly Pier[]): FittingRequests[] {
  const squares = new Map<string, Omit<FittingRequests, 'box'>>();
  const listAt = (point: Point) => {
    const square = squareOf(point);
    const own = squares.get(nameOf(square)) ?? { props: [], piers: [], ...square };
    squares.set(nameOf(square), own);
    return own;
  };
  for (const prop of props.filter((request) => standsOf(request).length > 0)) {
    for (const list of new Set(boxLoop(boxOf(standsOf(prop), APART_M)).map(listAt))) list.props.push(prop);
  }
  for (const pier of piers) listAt(pier.pose).piers.push(pier);
  return [...squares.values()].map((own) => ({
    box: boxOf([...own.props.flatMap(standsOf), ...own.piers.map(({ pose }) => pose)]),
    ...own,
  }));
}

export const squaresOf = (requests: readonly FittingRequests[]) => [...groupBy(requests, nameOf).values()];

/** Whether the requests are listed in a square of this box. */
export const liesIn = (box: Box, { column, row }: FittingRequests) =>
  inBox(box, { x: (column + 0.5) * SQUARE_M, z: (row + 0.5) * SQUARE_M });

/** The props and piers of one square, from all the requests that are listed there. */
export function fitSquare(requests: readonly FittingRequests[], heightAt: FinishedGround['heightAt']): Fittings {
  const props = requests.flatMap((own) => own.props);
  const isOwn = (request: PropRequest) => nameOf(squareOf(standsOf(request)[0])) === nameOf(requests[0]);
  const placed = standProps(props, heightAt).flatMap((own, i) =>
    isOwn(props[i]) ? own.map((prop) => ({ prop, board: props[i].board })) : [],
  );
  const boards = drawBoards(placed.flatMap(({ prop, board }) => (board ? { board, instance: prop.instance } : [])));
  const piers = requests.flatMap((own) => own.piers);
  return {
    parts: [...raisePiers(piers, heightAt), ...boards.parts],
    props: [
      ...placed.flatMap(({ prop, board }) => (board ? [] : prop)),
      ...boards.heads.map((instance) => ({ model: 'signal-head', instance })),
    ],
  };
}

export const FITTING_STAGE: Stage<{ requests: FittingRequests[]; tiles: GroundTile[] }, Fittings> = {
  name: 'props',
  make: (orders) => orders.map(({ requests, tiles }) => fitSquare(requests, groundOn(tiles).heightAt)),
};

export function* fittingSteps(
  { units }: { units: readonly { fittings: FittingRequests[]; posts: PlacedProp[] }[] },
  terrain: { tilesIn(box: Box): GroundTile[] },
): Steps<Fittings> {
  const jobs = squaresOf(flattened(units, ({ fittings }) => fittings)).map((requests) => {
    const box = boxOf(requests.flatMap((own) => boxLoop(own.box)));
    return { id: nameOf(requests[0]), box, input: { requests, tiles: terrain.tilesIn(box) } };
  });
  const squares = yield* outputsOf(FITTING_STAGE, jobs);
  return {
    parts: flattened(squares, ({ parts }) => parts),
    props: [...flattened(units, ({ posts }) => posts), ...flattened(squares, ({ props }) => props)],
  };
}
