import assert from 'node:assert/strict';
import { InputError } from '../../src/core/input/input-error.ts';
import { hashOf, Random } from '../../src/core/random/random.ts';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import type { BuiltWorld } from '../../src/world/built/built-world.ts';
import { checkWorld } from '../../src/world/document/parse-world.ts';
import { PRESETS } from '../../src/world/document/presets.ts';
import { BLOCK_FILLS, ROOF_SHAPES } from '../../src/world/document/schema/land-use.ts';
import { LANDMARK_KINDS, SETTLEMENT_DISTRICTS, SETTLEMENT_KINDS } from '../../src/world/document/schema/settlement.ts';
import type { World } from '../../src/world/document/schema/world.ts';
import { MARK_KINDS, PAVED_KINDS, ROADSIDE_KINDS } from '../../src/world/document/strip-kinds.ts';

/**
 * A build costs as much as it paves, and roads that loop back through via points pave a lot. Most faults need only a
 * few things to coincide, so only every so many worlds are that tangled, and the drive is kept for those.
 */
const TANGLED_EVERY = 16;
const isTangled = (seed: number) => seed % TANGLED_EVERY === 0;

/** A small world on a grid of five by five, so that points coincide and lines overlap. */
function gridWorld(seed: number): unknown {
  const random = new Random(hashOf('grid', seed));
  const stepM = random.pick(isTangled(seed) ? [0.5, 3, 10, 30, 60] : [0.5, 3, 10, 20]);
  const [mostRoads, viaChance, mostVias] = isTangled(seed) ? [6, 0.3, 3] : [4, 0.1, 1];
  const maybe = (chance: number, keys: () => object) => (random.chance(chance) ? keys() : {});
  const some = <T>(most: number, make: (i: number) => T) =>
    Array.from({ length: 1 + random.int(most) }, (_, i) => make(i));
  const place = () => ({
    x: random.int(5) * stepM,
    z: random.int(5) * stepM,
    ...maybe(0.1, () => ({ y: 4 * random.int(3) })),
  });
  const quarter = () => 90 * random.int(4);
  const nodes = some(7, (i) => [
    `n${i}`,
    {
      ...place(),
      ...maybe(0.1, () => ({ headingDeg: quarter() })),
      ...maybe(0.1, () => ({ end: random.pick(['open', 'cul-de-sac']) })),
      ...maybe(0.1, () => ({ cornerRadiusM: 10 * random.int(3), transitionM: 50 * random.int(2), crossings: true })),
    },
  ]);
  const via = () => ({ ...place(), ...maybe(0.1, () => ({ widthM: 2 + random.int(20), bankDeg: random.int(20) })) });
  const roads = some(mostRoads, (i) => [
    `r${i}`,
    {
      from: `n${random.int(nodes.length)}`,
      to: `n${random.int(nodes.length)}`,
      ...maybe(viaChance, () => ({ via: some(mostVias, via) })),
      ...maybe(0.3, () => ({ fit: 'traced' })),
      ...maybe(0.3, () => ({ profile: random.pick(Object.keys(PRESETS)), minRadiusM: random.pick([4, 15]) })),
      ...maybe(0.3, () => ({ lanesForward: 1 + random.int(3), lanesBackward: random.int(3) })),
      ...maybe(0.15, () => ({ fromPortDeg: quarter() })),
      ...maybe(0.15, () => ({ toPortDeg: quarter() })),
      ...maybe(0.12, () => ({ structure: random.pick(['bridge', 'tunnel']) })),
      ...maybe(0.05, () => ({ roundabout: true, lanesBackward: 0 })),
      ...maybe(0.05, () => ({
        arcs: { headingDeg: 0, pieces: some(3, () => ({ lengthM: stepM, turnDeg: quarter() - 90 })) },
      })),
    },
  ]);
  const onPlan = () => ({ x: random.int(5) * stepM, z: random.int(5) * stepM });
  const line = <T>(least: number, point: () => T) => Array.from({ length: least + random.int(4) }, point);
  const ring = () => line(3, onPlan).map(({ x, z }) => [x, z]);
  const shape = () => ({ outline: ring(), ...maybe(0.2, () => ({ holes: [ring()] })) });
  const named = (make: () => object) => Object.fromEntries(some(3, (i) => [`t${i}`, make()]));
  const terrain = () => ({
    kind: random.pick(isTangled(seed) ? ['flat', 'noise', 'implied'] : ['flat', 'noise']),
    marginM: random.pick([0, 20]),
    ...maybe(0.2, () => ({ waterY: 0 })),
    ...maybe(0.3, () => ({ cliffs: named(() => ({ points: line(2, onPlan), heightM: 4 * random.int(3) })) })),
  });
  return {
    version: 1,
    driveOn: random.pick(['left', 'right']),
    nodes: Object.fromEntries(nodes),
    roads: Object.fromEntries(roads),
    ...maybe(0.15, () => ({
      terrain: terrain(),
      ...maybe(0.3, () => ({ blocks: { fill: random.pick(BLOCK_FILLS) } })),
      ...maybe(0.4, () => ({ areas: named(() => ({ kind: random.pick(['water', 'forest']), ...shape() })) })),
    })),
    ...maybe(0.15, () => ({ buildings: named(() => ({ ...shape(), roof: random.pick(ROOF_SHAPES) })) })),
    ...maybe(0.05, () => ({ ribbons: named(() => ({ points: line(2, place), closed: random.chance(0.3) })) })),
    ...maybe(0.08, () => ({
      settlements: named(() => ({
        name: 'Town',
        kind: random.pick(SETTLEMENT_KINDS),
        ...onPlan(),
        districts: some(2, () => ({ kind: random.pick(SETTLEMENT_DISTRICTS), outline: ring() })),
      })),
    })),
    ...maybe(0.04, () => ({ landmarks: named(() => ({ kind: random.pick(LANDMARK_KINDS), ...onPlan() })) })),
    ...maybe(0.04, () => ({ scatters: named(() => ({ outline: ring(), plants: ['bush'], spacingM: 5 })) })),
  };
}

/** Gives every other world eased bends, spirals, sections, strips, grades and links, which mostly do not fit together. */
function withGivenShapes(world: World, seed: number): World {
  const random = new Random(hashOf('given', seed));
  if (seed % 4 < 2) return world;
  const maybe = (chance: number, keys: () => object) => (random.chance(chance) ? keys() : {});
  const widthsM = () => Array.from({ length: 1 + random.int(2) }, () => random.pick([0, 1, 3.5, 6]));
  const section = () => ({ section: { centreM: 4 * random.int(3) - 4, leftM: widthsM(), rightM: widthsM() } });
  const pieces = () => [{ lengthM: random.pick([2, 10, 40]), toRadiusM: random.pick([-30, 5, 200]) }];
  const strip = () => {
    const [kind, fromM] = [
      random.pick([...PAVED_KINDS, ...ROADSIDE_KINDS.slice(0, -1), ...MARK_KINDS]),
      random.pick([0, 5, 30]),
    ];
    const sizes = {
      ...maybe(0.4, () => ({ widthM: random.pick([kind === 'lane' ? 3 : 0, 0.01, 20]) })),
      ...maybe(0.3, () => ({ taperM: random.pick([0, 100]) })),
    };
    return {
      kind,
      side: random.pick(['left', 'right', 'both']),
      fromM,
      toM: fromM + random.pick([0.1, 8, 60, 900]),
      ...sizes,
    };
  };
  const ids = Object.keys(world.roads);
  for (const road of Object.values(world.roads)) {
    Object.assign(road, {
      ...maybe(0.4, () => ({ bends: 'eased', speedMps: random.pick([10, 30]) })),
      ...maybe(0.15, section),
      ...maybe(0.25, () => ({ strips: Array.from({ length: 1 + random.int(4) }, strip) })),
      ...maybe(0.15, () => ({ trackside: random.pick(['circuit', 'pits']) })),
      ...maybe(0.1, () => ({ arcs: { headingDeg: 0, pieces: pieces() } })),
      ...maybe(0.4, () => ({ fromSetbackM: random.pick([0, 3, 12]), toSetbackM: random.pick([0, 3, 12]) })),
    });
    for (const via of road.via ?? [])
      Object.assign(
        via,
        maybe(0.5, section),
        maybe(0.3, () => ({ y: random.int(3), grade: random.pick([0, 0.2]) })),
      );
  }
  for (const [id, node] of Object.entries(world.nodes)) {
    const own = ids.filter((road) => (world.roads[road].from === id) !== (world.roads[road].to === id));
    const link = (from: string) => ({
      ...{ from, fromLane: 0, to: random.pick(own), toLane: 0 },
      ...maybe(0.4, () => ({ pieces: pieces(), risesM: [random.int(2)] })),
    });
    Object.assign(
      node,
      maybe(0.2, () => ({ links: own.map(link) })),
      maybe(0.3, () => ({ slipLaneM: 50 })),
      maybe(0.1, () => ({ startLine: true, gridSlots: 6, gantry: true })),
    );
  }
  return world;
}

/** Builds one such world. It throws unless the outcome is a sound build or a refusal. */
export function fuzzOnce(seed: number): 'world' | 'refusal' {
  try {
    assertSound(buildWorld(checkWorld(withGivenShapes(gridWorld(seed) as World, seed)), { check: isTangled(seed) }));
    return 'world';
  } catch (error) {
    if (error instanceof InputError) return 'refusal';
    throw new Error(`Seed ${seed}: ${error}`, { cause: error });
  }
}

function assertSound({ parts, lanes, props, diagnostics }: BuiltWorld): void {
  for (const { owner, positions, normals, uvs } of parts) {
    assert(
      [positions, normals, uvs].every((numbers) => numbers.every(Number.isFinite)),
      `a mesh of ${owner.id} is not finite`,
    );
  }
  const places = [...diagnostics, ...props.flatMap((batch) => batch.instances)].flatMap(({ at }) => at);
  assert(places.every(Number.isFinite), 'a prop or a diagnostic is nowhere');
  const ids = new Set(lanes.map((lane) => lane.id));
  assert.equal(ids.size, lanes.length, 'two lanes share an id');
  for (const { id, points, next, speedMps } of lanes) {
    assert(points.length > 1 && [speedMps, ...points.flat()].every(Number.isFinite), `lane ${id} has no finite path`);
    assert(
      next.every((other) => ids.has(other)),
      `lane ${id} leads to no lane`,
    );
  }
}
