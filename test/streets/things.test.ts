import { describe, expect, it } from 'vitest';
import { exportGlb, exportLanes, exportPlaces } from '../../src/gltf.ts';
import { buildWorld } from '../../src/index.ts';
import { planSteps } from '../../src/pipeline/plan/plan-steps.ts';
import { roadSteps } from '../../src/pipeline/roads/road-steps.ts';
import { signText } from '../../src/scenery/materials/signs.ts';
import { contextOf, runSteps } from '../../src/world/built/jobs.ts';
import { errorsOf, instancesOf, probeOf, street } from '../level/support.ts';
import { inspectBuilt } from '../support/judges.ts';
import { gltfIo } from '../support/meshes.ts';
import { crossroads } from './support.ts';

/** Each sign as its road, what it says, the side of the world that it stands on, and the bearing that it faces. */
function signsOf(world) {
  const context = contextOf(world);
  const { units } = runSteps(roadSteps(runSteps(planSteps(world, context), context)), context);
  const requests = new Set(units.flatMap(({ fittings }) => fittings.flatMap(({ props }) => props)));
  return [...requests]
    .filter(({ board }) => board && board.kind !== 'mast')
    .map(({ board, stands: [{ x, z, headingRad }] }) => {
      const facing = ['north', 'east', 'south', 'west'][(Math.round((2 * headingRad) / Math.PI) + 8) % 4];
      return `${board.road}: ${board.limit ?? board.text ?? board.lines ?? board.kind} at ${z < 0 ? 'N' : 'S'}${x < 0 ? 'W' : 'E'} facing ${facing}`;
    })
    .sort();
}

describe('signs', () => {
  const arms = { north: { lanesBackward: 0 }, south: { lanesForward: 0 }, east: { speedMps: 8.3 } };

  it('bar the way into a one-way street, mark the way out, and give each new limit, on the kerb side', () => {
    expect(signsOf(crossroads({ arms }))).toEqual([
      'east: 30 at SE facing west',
      'north: no-entry at NE facing south',
      'south: 50 at SW facing north',
      'south: one-way at SW facing north',
      'west: 50 at NW facing east',
    ]);
  });

  it('change sides and units with the country', () => {
    expect(signsOf(crossroads({ arms, driveOn: 'left', paint: { style: 'us' } }))).toContain(
      'east: 20 at NE facing west',
    );
  });

  it('name each street once at a junction', () => {
    const named = {
      north: { name: 'Rue d’Été' },
      south: { name: 'Rue d’Été' },
      east: { name: '中山路' },
      west: { name: 'Große Straße' },
    };
    expect(
      signsOf(crossroads({ arms: named }))
        .map((sign) => /: (.*) at /.exec(sign)[1])
        .sort(),
    ).toEqual(['GROSSE STRASSE', "RUE D'ETE"]);
    expect(signText('<b>A&B</b>')).toBe('B A B /B');
  });

  it('announce an exit to the traffic before it', () => {
    const oneWay = { profile: 'highway', lanesBackward: 0 };
    const world = street({
      nodes: { a: { x: -400, z: 0 }, fork: { x: 0, z: 0 }, b: { x: 400, z: 0 }, c: { x: 380, z: 90 } },
      roads: {
        before: { from: 'a', to: 'fork', ...oneWay },
        after: { from: 'fork', to: 'b', ...oneWay },
        ramp: { from: 'fork', to: 'c', lanesBackward: 0, speedMps: 16.7, destination: 'Harbour;Old Town' },
      },
    });
    expect(signsOf(world)).toContain('before: HARBOUR,OLD TOWN at SW facing west');
    expect(errorsOf(buildWorld(world))).toEqual([]);
  });

  it('are one mesh that can be left out', () => {
    const signs = (streets) =>
      buildWorld(crossroads({ arms, streets })).parts.filter(({ material }) => material === 'signs');
    expect([signs({}).length > 0, signs({ signs: false }).length]).toEqual([true, 0]);
  });
});

describe('signal heads', () => {
  it('hang beyond the junction over their own lanes in the American style, and are listed with them', async () => {
    const wide = { lanesForward: 2, lanesBackward: 2 };
    const built = buildWorld(crossroads({ paint: { style: 'us' }, arms: { east: wide, west: wide } }));
    const { signalHeads, lanes } = JSON.parse(exportLanes(built));
    const hung = signalHeads.filter(({ at }) => at[1] > 5);
    expect(hung.flatMap((head) => head.lanes).sort()).toEqual(
      built.junctions[0].arms.flatMap(({ incoming }) => incoming).sort(),
    );
    for (const {
      at,
      lanes: [id],
    } of hung) {
      const [x, , z] = lanes.find((lane) => lane.id === id).points.at(-1);
      expect(Math.min(Math.abs(at[0] - x), Math.abs(at[2] - z))).toBeLessThan(0.3);
      expect(at[0] * x + at[2] * z).toBeLessThan(0);
    }
    expect((await inspectBuilt(built)).faults).toEqual([]);
  });

  it('stand on poles elsewhere, for all the lanes of their arm', () => {
    const { signalHeads } = JSON.parse(exportLanes(buildWorld(crossroads())));
    expect(signalHeads.map(({ lanes }) => lanes.join()).sort()).toEqual(['east:f0', 'north:f0', 'south:f0', 'west:f0']);
  });
});

describe('parked cars', () => {
  const profiles = {
    own: {
      lanes: [{ kind: 'car', direction: 'backward' }, { kind: 'car' }, { kind: 'parking' }, { kind: 'sidewalk' }],
    },
  };
  const hill = (streets = {}) =>
    buildWorld(
      street({
        profiles,
        streets,
        nodes: { west: { x: -120, y: 0, z: 0, end: 'open' }, east: { x: 120, y: 19.2, z: 0, end: 'open' } },
        roads: { high: { from: 'west', to: 'east', profile: 'own' } },
        terrain: { kind: 'implied' },
      }),
    );
  const carsOf = ({ props }) =>
    props.filter(({ model }) => model.startsWith('car-')).flatMap(({ instances }) => instances);

  it('stand in the bays that say so, tipped with the road, and block no lane', async () => {
    const built = hill();
    const [cars, taken] = [carsOf(built), JSON.parse(exportPlaces(built)).parking.filter(({ isTaken }) => isTaken)];
    expect(cars.map(({ at }) => at[0].toFixed(2)).sort()).toEqual(taken.map(({ at }) => at[0].toFixed(2)).sort());
    expect([cars.length > 0, cars.length < built.parking.length]).toEqual([true, true]);
    for (const { pitchRad } of cars) expect(pitchRad).toBeCloseTo(0.08, 2);
    expect((await inspectBuilt(built)).faults).toEqual([]);

    const nodes = (await gltfIo.readBinary(await exportGlb(built))).getRoot().listNodes();
    const batch = nodes
      .filter((node) => node.getName().includes('car-'))
      .map((node) => node.getExtension('EXT_mesh_gpu_instancing'))
      .find(Boolean);
    const [x, y, z, w] = batch.getAttribute('ROTATION').getElement(0, []);
    expect(2 * (w * x - y * z)).toBeCloseTo(0.08, 2);
  });

  it('can fill every bay, or be left out', () => {
    const full = hill({ parkedShare: 1 });
    expect(carsOf(full)).toHaveLength(full.parking.length);
    expect(carsOf(hill({ parkedShare: 0 }))).toEqual([]);
  });
});

describe('furniture', () => {
  const furniture = [{ model: 'bus-shelter', x: 33, z: 2 }];

  it('steps back from the carriageway and faces it, and the walk goes round it', async () => {
    const built = buildWorld(street({ furniture }));
    const [{ at, headingRad }] = instancesOf(built, 'bus-shelter');
    expect(probeOf(built)(at[0], at[2] - 0.6).surface).toBe('sidewalk');
    expect(Math.cos(headingRad)).toBeCloseTo(1);
    expect(await inspectBuilt(built)).toMatchObject({ faults: [], walkFaults: [] });
  });

  it('can be left out, as can the walks', () => {
    const built = buildWorld(street({ furniture, streets: { furniture: false, walks: false } }));
    expect([built.props.map(({ model }) => model), built.walks]).toEqual([['lamp'], []]);
  });
});

it('exports where each lamp shines from, and what shines at night', async () => {
  const built = buildWorld(street({ blocks: { fill: 'lots' } }));
  const { lamps } = JSON.parse(exportPlaces(built));
  expect(lamps).toHaveLength(instancesOf(built, 'lamp').length);
  for (const { at } of lamps) expect([at[1] > 7, Math.abs(at[2]) < 3.25]).toEqual([true, true]);
  const materials = (await gltfIo.readBinary(await exportGlb(built))).getRoot().listMaterials();
  const facades = materials.filter((material) => material.getName().startsWith('facade-'));
  expect(facades.length).toBeGreaterThan(0);
  for (const own of facades)
    expect([own.getEmissiveTexture() !== null, own.getEmissiveFactor()]).toEqual([true, [0, 0, 0]]);
});
