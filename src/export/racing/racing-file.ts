import { startNodeOf } from '../../world/document/starting-grid.ts';
// `racing.json`: a world's circuit, and the racing line for its car.

import { type CircuitSource, circuitOf, findCircuit } from '../../runtime/racing/circuit.ts';
import { racingLine } from '../../runtime/racing/racing-line.ts';
import type { Circuit } from '../../runtime/racing/track.ts';
import { specOf } from '../../runtime/vehicle/spec.ts';
import type { Lane } from '../../world/built/lanes.ts';
import { GENERATOR } from '../../world/document/generator.ts';
import { findProfile } from '../../world/document/resolve-profile.ts';
import { racedLaneTest } from '../../world/markers/raced-lanes.ts';
import { jsonLines, rounded } from '../gltf/json-files.ts';

const RACING_FILE = 'racing.json';
const RACING_VERSION = 1;

/** The world's car. On a model track it is a model too. */
function carOf({ race, roads, profiles }: CircuitSource['world'], lanes: readonly Lane[]) {
  const road = lanes.find((lane) => lane.road !== undefined)?.road ?? '';
  const scale = findProfile(profiles, roads[road]?.profile)?.scale ?? 1;
  const { massKg, powerW, topSpeedMps, grip, widthM } = specOf({});
  const usual = {
    massKg: massKg * scale ** 3,
    powerW: powerW * scale ** 3.5,
    topSpeedMps: topSpeedMps * Math.sqrt(scale),
    grip,
    widthM: widthM * scale,
  };
  return { ...usual, ...race?.car };
}

function racingText(circuit: Circuit, { world, lanes }: CircuitSource): string {
  const car = carOf(world, lanes);
  const { spline, rightsM, speedsMps, lapTimeS } = racingLine(circuit, car);
  const points = spline.pointsM.slice(0, rightsM.length).map((atM) => {
    const { x, y, z } = spline.sampleAt(atM);
    return [x, y, z];
  });
  const data = rounded({ ...circuit, line: { car, lapTimeS, points, rightsM, speedsMps } }) as object;
  return [...jsonLines({ version: RACING_VERSION, generator: GENERATOR, ...data }, {})].join('');
}

/** The text of `racing.json`: the circuit from the start line, with its limits, grid and sectors, and its racing line. */
export const exportRacing = (source: CircuitSource): string => racingText(circuitOf(source), source);

/** `racing.json` by its name, if the world has a start line on a racing road. */
export function racingFiles({ world, lanes }: CircuitSource): [name: string, bytes: Uint8Array][] {
  const source = { world, lanes: startNodeOf(world) === undefined ? [] : lanes.filter(racedLaneTest(world)) };
  const circuit = findCircuit(source);
  return circuit ? [[RACING_FILE, new TextEncoder().encode(racingText(circuit, source))]] : [];
}
