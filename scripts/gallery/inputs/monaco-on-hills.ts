import { buildInput } from '../../../src/cli/build-input.ts';
import { shared } from '../../../test/support/paths.ts';

export default await buildInput(shared('data/osm/city/monaco.osm.pbf'), {
  elevation: [shared('data/elevation/N43E007.hgt')],
  check: false,
});
