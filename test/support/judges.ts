import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { validateBytes } from 'gltf-validator';
import { exportGlb, exportLanes } from '../../src/gltf.ts';
import type { BuiltWorld } from '../../src/world/built/built-world.ts';
import { ROOT, scratchFolder } from './paths.ts';

export interface Inspection {
  faults: { kind: string; lane: string; at: unknown; detail: string }[];
  lanes: number;
  cleanLanes: number;
  laneKm: number;
  maxGrade: number;
  triangles: number;
  /** Where the build has walks. */
  walks?: number;
  walkKm?: number;
  walkFaults: Inspection['faults'];
  /** With `osm` only. */
  covered?: number;
  streetKm?: number;
  stranded?: { lane: string; x: number; z: number }[];
  missing?: { x: number; z: number }[];
  /** With `xodr` only. */
  kept?: number;
  /** With `rideKmh` only. */
  verticalG?: number;
}

export interface InspectOptions {
  colliders?: boolean;
  /** The path of the map that the world came from. */
  osm?: string;
  /** The path of an OpenDRIVE file whose lanes it should have. */
  xodr?: string;
  rideKmh?: number;
}

/** What the independent inspector finds in a build folder. */
export function inspectFolder(folder: string, { colliders, osm, xodr, rideKmh }: InspectOptions = {}): Inspection {
  const flags = [
    ...(colliders ? ['--colliders'] : []),
    ...(osm ? ['--osm', osm] : []),
    ...(xodr ? ['--xodr', xodr] : []),
    ...(rideKmh ? ['--ride', `${rideKmh}`] : []),
  ];
  const run = spawnSync(process.execPath, [join(ROOT, 'test/inspector/cli.mjs'), folder, '--json', ...flags], {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  if (!run.stdout) throw new Error(`The inspector failed: ${run.stderr}`);
  return JSON.parse(run.stdout);
}

/** Exports a built world and inspects that. Call it inside a test. */
export async function inspectBuilt(built: BuiltWorld, options?: InspectOptions): Promise<Inspection> {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'world.glb'), await exportGlb(built));
  writeFileSync(join(folder, 'lanes.json'), exportLanes(built));
  return inspectFolder(folder, options);
}

/** The Khronos validator's errors and warnings, one line each. `beside` holds the files that the GLB may name. */
export async function validateGlb(bytes: Uint8Array, beside?: ReadonlyMap<string, Uint8Array>) {
  const externalResourceFunction = async (uri: string) => beside?.get(uri) ?? Promise.reject(`There is no ${uri}.`);
  // glTF has a renderer make the tangents that a file leaves out.
  const ignoredIssues = ['UNUSED_OBJECT', 'UNUSED_MESH_TANGENT', 'MESH_PRIMITIVE_GENERATED_TANGENT_SPACE'];
  const { issues } = await validateBytes(bytes, { maxIssues: 100, ignoredIssues, externalResourceFunction });
  const lines = (severity: number): string[] =>
    issues.messages
      .filter((issue) => issue.severity === severity)
      .map((issue) => `${issue.code} ${issue.pointer ?? ''} ${issue.message}`);
  return { errors: lines(0), warnings: lines(1) };
}
