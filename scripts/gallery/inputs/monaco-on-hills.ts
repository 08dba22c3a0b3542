import { buildInput } from '../../../src/cli/build-input.ts';
import { dataPath } from '../../../test/support/outside-data.ts';

export default await buildInput(dataPath('osm/city/monaco.osm.pbf'), {
  elevation: [dataPath('elevation/N43E007.hgt')],
  check: false,
});
