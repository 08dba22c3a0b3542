import { buildLoaded } from '../../../src/cli/build-input.ts';
import { loadInput } from '../../../src/cli/load-input.ts';
import { dataPath } from '../../../test/support/outside-data.ts';

const file = dataPath('tracks/spa.csv');

export default await buildLoaded(file, await loadInput(file, { pitLane: true }), { check: false });
