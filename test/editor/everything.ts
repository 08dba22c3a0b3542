const square = (x: number, z: number, sideM = 12) =>
  [
    [0, 0],
    [1, 0],
    [1, 1],
    [0, 1],
  ].map(([east, south]) => [x + east * sideM, z + south * sideM]);
const line = (x: number, z: number) => square(x, z, 20).slice(0, 2);
const outlined = (x: number, z: number) => ({ outline: square(x, z, 24), holes: [square(x + 8, z + 8, 6)] });
const strips = [{ kind: 'shape', points: [[0.4, 0.2]] }, { kind: 'verge' }];
const section = { leftM: [3], rightM: [3] };

/** A world with one of every kind of thing, and an entry in every list. */
export const EVERYTHING = {
  geo: { lat: 43.73, lon: 7.42 },
  profiles: {
    both: { sides: strips, median: { kind: 'divider' }, props: [{ model: ['lamp', 'tree'], everyM: 50 }] },
    apart: { left: strips, right: [...strips, { kind: 'ditch' }], lanes: [{ kind: 'car' }] },
  },
  nodes: {
    west: { x: -80, z: 0 },
    hub: {
      ...{ x: 0, z: 0, control: 'signals' },
      signals: { phases: [{ greenS: 10, go: [{ road: 'a', turns: ['left'] }] }] },
      links: [{ from: 'a', fromLane: 0, to: 'b', toLane: 0, pieces: [{ lengthM: 10 }], risesM: [0] }],
    },
    east: { x: 80, z: 0 },
    north: { x: 0, z: -80 },
    toll: { x: 0, z: -160, piece: { model: 'toll-plaza' } },
  },
  roads: {
    a: {
      ...{ from: 'west', to: 'hub', via: [{ x: -40, z: 0, section }], section },
      arcs: { headingDeg: 90, pieces: [{ lengthM: 80 }] },
      strips: [{ kind: 'shape', points: [[0.4, 0.2]] }],
      ...{
        accessForward: ['all'],
        accessBackward: ['all'],
        turnsForward: [['straight']],
        turnsBackward: [['straight']],
      },
    },
    b: { from: 'hub', to: 'east' },
    c: { from: 'hub', to: 'north' },
  },
  restrictions: [{ kind: 'no', from: 'b', at: 'hub', through: ['c'], to: 'c' }],
  models: { 'toll-plaza': { file: 'toll-plaza.glb' } },
  materials: { own: { extends: 'concrete' } },
  terrain: {
    ...{ kind: 'implied', marginM: 20, spots: { top: { x: 60, y: 2, z: -60 } } },
    ridges: { crest: [-60, -30].map((x) => ({ x, y: 2, z: -60 })) },
    cliffs: { edge: { heightM: 2, points: [-60, -30].map((x) => ({ x, z: -40 })) } },
  },
  ribbons: {
    deck: {
      points: [20, 80].map((x) => ({ x, y: 9, z: -30 })),
      ...{ holes: [{ fromM: 5, toM: 9 }], bands: [{ kind: 'line' }], pillars: { groundY: 0 } },
    },
  },
  buildings: {
    hall: {
      ...outlined(-70, 20),
      lot: { seed: 1, density: 0.2, street: [-60, 0], ridge: [1, 0], gardenEdge: line(-70, 10) },
    },
  },
  removedBuildings: ['gone'],
  areas: { wood: { kind: 'forest', ...outlined(-40, 20), plants: ['tree'] } },
  scatters: { rocks: { ...outlined(-10, 20), plants: ['rock'], spacingM: 9 } },
  trees: [{ x: 30, z: 12 }],
  furniture: [{ model: 'bench', x: 40, z: 8 }],
  blocks: { fill: 'none', kit: ['crates'], at: { one: { x: 40, z: -12, kit: ['crates'] } } },
  settlements: {
    village: { name: 'V', kind: 'village', x: 50, z: 60, districts: [{ kind: 'homes', outline: square(50, 60) }] },
  },
  landmarks: { church: { kind: 'church', x: -40, z: 80 } },
  places: {
    yard: { kind: 'yard', ...outlined(20, 20), entrances: [{ x: 25, z: 20 }] },
    drive: { kind: 'driveway', line: line(50, 20) },
  },
  objects: { free: { model: 'cone', x: 60, z: 12 }, beside: { model: 'cone', road: 'b', rightM: 9 } },
  rows: { cones: { model: ['cone', 'bin'], line: line(50, 30), everyM: 10 } },
  waterways: { brook: { line: line(50, 45) } },
  markers: { free: { kind: 'spawn', x: -20, z: -12 }, gate: { kind: 'checkpoint', road: 'b' } },
  race: { sectorsM: [50] },
};
