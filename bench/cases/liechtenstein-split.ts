import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { dataPath, NO_DATA } from '../../test/support/outside-data.ts';
import { type BuildProof, cliBuild } from '../inputs/cli-build.ts';
import { defineCase } from '../runner/case.ts';

const LIECHTENSTEIN = dataPath('osm/region/liechtenstein.osm.pbf');
const MOST_FILES = 2000;

export default defineCase<BuildProof>({
  title: 'Liechtenstein with --split, on two workers',
  peerName: 'itself in one GLB',
  unit: 'map',
  mostBytes: () => 1e9,
  clock: 'wall',
  rounds: 1,
  warmUpRounds: 0,
  skip: () => (existsSync(LIECHTENSTEIN) ? undefined : NO_DATA),
  ours: cliBuild(LIECHTENSTEIN, '--split', '--workers', '2'),
  peer: cliBuild(LIECHTENSTEIN, '--workers', '2'),
  notes: ({ files }) => [`It wrote ${files} files.`],
  check(split, whole) {
    assert(split.files < MOST_FILES, `We wrote ${split.files} files.`);
    assert.deepEqual([split.counts, split.digests['lanes.json']], [whole.counts, whole.digests['lanes.json']]);
  },
});
