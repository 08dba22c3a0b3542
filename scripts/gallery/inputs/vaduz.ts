import { buildLoaded } from '../../../src/cli/build-input.ts';
import { loadInput } from '../../../src/cli/load-input.ts';
import { dataPath } from '../../../test/support/outside-data.ts';

const file = dataPath('osm/region/liechtenstein.osm.pbf');

export default await buildLoaded(file, await loadInput(file, { bbox: '9.512,47.132,9.528,47.146' }), { check: false });
