// Every projected EPSG code that cs2cs takes must land within 10 m of its result, or be refused. Needs proj-bin and sqlite3.
import { crsOf } from '../src/import/crs/read-crs.ts';
import { MOST_MISS_M, missesM, projectedSystems, samplesOf } from '../test/support/proj.ts';

/** Other places than those that the table was written against. */
const SHARES = [
  [0.5, 0.5],
  [0.42, 0.63],
  [0.61, 0.33],
];

const counts = { within: 0, refused: 0, missed: 0, 'not taken by cs2cs': 0 };
let worstM = 0;
for (const system of projectedSystems()) {
  const samples = samplesOf(system, SHARES);
  const crs = await crsOf(`EPSG:${system.code}`);
  const missM = crs ? Math.max(...missesM(crs, samples)) : 0;
  const outcome =
    samples.length === 0 ? 'not taken by cs2cs' : !crs ? 'refused' : missM > MOST_MISS_M ? 'missed' : 'within';
  counts[outcome]++;
  if (outcome === 'within') worstM = Math.max(worstM, missM);
  if (outcome === 'missed') console.log(`EPSG:${system.code} misses by ${missM.toFixed(0)} m.`);
}
console.log(counts, `The worst of those within is ${worstM.toFixed(1)} m.`);
process.exitCode = Number(counts.missed > 0);
