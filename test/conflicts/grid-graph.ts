import { DEG, type Pose, reversed, shifted, type Vec3 } from '../../src/core/geometry/vector.ts';
import type { Junction, JunctionArm, Lane, LaneGraph } from '../../src/world/built/lanes.ts';

export interface GridOptions {
  size?: number;
  blockM?: number;
  lanesEachWay?: number;
  control?: Junction['control'];
  driveOn?: LaneGraph['driveOn'];
}

const LANE_M = 3.25;
const SIDES = ['n', 'e', 's', 'w'];
const STEPS = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];
const TURNS = [undefined, 'left', 'straight', 'right'] as const;

/**
 * A square grid of crossroads with open ends all round, made without the builder and with conflicts unresolved.
 * At junction `0,0`, lane `0,0:n>e:0` runs from `0,0:n:in0` in the north to the east.
 */
export function gridGraph(options: GridOptions = {}): LaneGraph {
  const { size = 1, blockM = 100, lanesEachWay = 1, control = 'priority', driveOn = 'right' } = options;
  const graph: LaneGraph = { driveOn, lanes: [], junctions: [] };
  const trimM = lanesEachWay * LANE_M + 6;
  const indices = [...Array(lanesEachWay).keys()];
  const [inner, outer] = driveOn === 'right' ? (['left', 'right'] as const) : (['right', 'left'] as const);
  const offsetM = (index: number) => (driveOn === 'right' ? 1 : -1) * (index + 0.5) * LANE_M;
  const addLane = (id: string, points: Vec3[], next: string[], rest: Partial<Lane>) =>
    graph.lanes.push({ id, widthM: LANE_M, speedMps: 13.9, points, crossSlopes: points.map(() => 0), next, ...rest });

  for (let cell = 0; cell < size * size; cell++) {
    const [column, row] = [cell % size, Math.floor(cell / size)];
    const id = `${column},${row}`;
    const junction: Junction = {
      id,
      nodes: [id],
      kind: 'junction',
      control,
      at: [column * blockM, 0, row * blockM],
      arms: [],
      lanes: [],
    };
    const mouth = (side: number, awayM = trimM) =>
      shifted({ x: column * blockM, z: row * blockM, headingRad: side * 90 * DEG }, awayM, 0);
    const isEdge = (side: number) => [column + STEPS[side][0], row + STEPS[side][1]].some((at) => at < 0 || at >= size);
    const outgoing = (side: number, index: number) =>
      isEdge(side)
        ? `${id}:${SIDES[side]}:out${index}`
        : `${column + STEPS[side][0]},${row + STEPS[side][1]}:${SIDES[(side + 2) % 4]}:in${index}`;
    const addRoadLane = (name: string, index: number, from: Pose, to: Pose, next: string[]) =>
      addLane(
        `${name}${index}`,
        [from, to].map((pose) => pointOf(shifted(pose, 0, offsetM(index)))),
        next,
        {
          road: name,
          ...(index > 0 && { [inner]: `${name}${index - 1}` }),
          ...(index < lanesEachWay - 1 && { [outer]: `${name}${index + 1}` }),
        },
      );

    SIDES.forEach((name, side) => {
      const far = mouth(side, blockM - trimM);
      for (const index of indices) {
        const next = [1, 2, 3].flatMap((quarter) => {
          const [turn, to] = [TURNS[quarter], (side + quarter) % 4];
          if ((turn === inner && index > 0) || (turn === outer && index < lanesEachWay - 1)) return [];
          const path = `${id}:${name}>${SIDES[to]}:${index}`;
          const points = bend(
            shifted(reversed(mouth(side)), 0, offsetM(index)),
            shifted(mouth(to), 0, offsetM(index)),
            turn,
          );
          addLane(path, points, [outgoing(to, index)], { junction: id, turn });
          return path;
        });
        junction.lanes.push(...next);
        addRoadLane(`${id}:${name}:in`, index, reversed(far), reversed(mouth(side)), next);
        if (isEdge(side)) addRoadLane(`${id}:${name}:out`, index, mouth(side), far, []);
      }
      const arm: JunctionArm = {
        road: `${id}:${name}:in`,
        at: pointOf(mouth(side)),
        headingRad: mouth(side).headingRad,
        incoming: indices.map((index) => `${id}:${name}:in${index}`),
        outgoing: indices.map((index) => outgoing(side, index)),
        priority: 30,
      };
      junction.arms.push(arm);
    });
    graph.junctions.push(junction);
  }
  return graph;
}

const pointOf = ({ x, z }: Pose): Vec3 => [x, 0, z];

/** A straight line, or a quarter circle. */
function bend(from: Pose, to: Pose, turn: Lane['turn']): Vec3[] {
  if (turn === 'straight') return [pointOf(from), pointOf(to)];
  const radiusM = Math.abs(to.x - from.x);
  return Array.from({ length: 16 }, (_, i) => {
    const angleRad = (i / 15) * 90 * DEG;
    return pointOf(
      shifted(from, radiusM * Math.sin(angleRad), (turn === 'right' ? 1 : -1) * radiusM * (1 - Math.cos(angleRad))),
    );
  });
}
