import { buildLoaded } from '../../../src/cli/build-input.ts';
import { loadInput } from '../../../src/cli/load-input.ts';
import { dataPath } from '../../../test/support/outside-data.ts';

const file = dataPath('osm/city/monaco.osm.pbf');
const input = await loadInput(file, { elevation: [dataPath('elevation/N43E007.hgt')] });

export default await buildLoaded(file, input, { check: false });
