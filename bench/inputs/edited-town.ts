import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { inRoot } from '../../scripts/package/root.ts';
import { type BuiltWorld, moveNode, WorldBuilder } from '../../src/index.ts';
import { hillyTown, nodeId } from '../../test/build/towns.ts';
import { defineCase, type Side } from '../runner/case.ts';

export interface EditProof {
  junctions: number;
  buildingParts: number;
  /** How far the surface of the junction that was moved last lies from its node. */
  offM: number;
}

export type Quality = 'draft' | 'finished';

/** 1,020 junctions. `EDIT_COLUMNS` sets a smaller town for a quick trial. */
export const COLUMNS = Number(process.env.EDIT_COLUMNS ?? 32);
/** The last commit that built every world whole. */
const RELEASE = '1d5764e';
const MOVE_M = 10;
const MOVES_A_ROUND = { draft: 20, finished: 4 };
/** Turning by the golden angle, no direction comes twice. */
const GOLDEN_ANGLE_RAD = Math.PI * (3 - Math.sqrt(5));

const middleOf = (columns: number) => nodeId(columns >> 1, columns >> 1);

function proofOf({ world, junctions, parts }: BuiltWorld, id: string): EditProof {
  const own = parts.filter(({ owner, surface }) => owner.kind === 'junction' && owner.id === id && surface === 'road');
  const [x, z] = [0, 2].map((axis) => {
    const values = own.flatMap(({ positions }) => [...positions.filter((_, i) => i % 3 === axis)]);
    return (Math.min(...values) + Math.max(...values)) / 2;
  });
  const buildingParts = parts.filter(({ surface }) => surface === 'building').length;
  return { junctions: junctions.length, buildingParts, offM: Math.hypot(x - world.nodes[id].x, z - world.nodes[id].z) };
}

export function checkProofs(...proofs: EditProof[]): void {
  for (const { junctions, buildingParts, offM } of proofs) {
    assert(junctions > 0 && buildingParts > 0, 'The town has no junctions or no buildings.');
    assert(offM < MOVE_M / 3, 'The junction is not where its node is.');
  }
}

/** Moves the middle node by 10 m, each time to a place where it has not been, so that memory cannot answer. */
export const editSide =
  (columns: number, quality: Quality): Side<EditProof> =>
  async () => {
    const [builder, id] = [new WorldBuilder(), middleOf(columns)];
    let built = await builder.build(hillyTown({ columns }));
    const home = built.world.nodes[id];
    let moves = 0;
    const round = async () => {
      for (let i = 0; i < MOVES_A_ROUND[quality]; i++) {
        const turnRad = ++moves * GOLDEN_ANGLE_RAD;
        const to = { x: home.x + MOVE_M * Math.sin(turnRad), z: home.z + MOVE_M * Math.cos(turnRad) };
        built = await builder.build(moveNode(built.world, id, to), { draft: quality === 'draft' });
      }
      return { units: MOVES_A_ROUND[quality], proof: proofOf(built, id) };
    };
    // The peer's round is too long to be run for nothing, so this side warms up by itself.
    await round();
    return round;
  };

const git = (...args: string[]) => spawnSync('git', args, { cwd: inRoot(''), maxBuffer: 2 ** 28 });

/** Unpacks the release's source where it finds the project's dependencies. */
function releasedSource(): string {
  const folder = inRoot(`node_modules/.cache/release-${RELEASE}`);
  if (existsSync(folder)) return folder;
  mkdirSync(inRoot('node_modules/.cache'), { recursive: true });
  const unfinished = mkdtempSync(`${folder}-`);
  execFileSync('tar', ['-x', '-C', unfinished], { input: git('archive', RELEASE, 'src', 'package.json').stdout });
  renameSync(unfinished, folder);
  return folder;
}

const releasedSide: Side<EditProof> = async () => {
  const { buildWorld } = await import(pathToFileURL(`${releasedSource()}/src/index.ts`).href);
  const town = hillyTown({ columns: COLUMNS });
  return () => ({ units: 1, proof: proofOf(buildWorld(town), middleOf(COLUMNS)) });
};

export const againstRelease = (quality: Quality, what: string, target: number) =>
  defineCase<EditProof>({
    title: `${what} after one node has moved, in a hilly town of 1,020 junctions with lots`,
    peerName: `a build by commit ${RELEASE}`,
    unit: 'build',
    target,
    heapMib: 8192,
    rounds: 3,
    warmUpRounds: 0,
    skip: () =>
      git('cat-file', '-e', `${RELEASE}^{commit}`).status === 0 ? undefined : `Git lacks commit ${RELEASE}.`,
    ours: editSide(COLUMNS, quality),
    peer: releasedSide,
    check(ours, peer) {
      checkProofs(ours, peer);
      assert.equal(ours.junctions, peer.junctions);
    },
  });

export const againstSmallTown = (quality: Quality, what: string) =>
  defineCase<EditProof>({
    title: `${what} after one node has moved, in a hilly town of 1,020 junctions with lots`,
    peerName: 'itself in a town of 96',
    unit: 'build',
    target: 0.5,
    heapMib: 8192,
    rounds: 5,
    warmUpRounds: 0,
    ours: editSide(COLUMNS, quality),
    peer: editSide(10, quality),
    check: checkProofs,
  });
