import type { SignalHead } from '../../scenery/props/lights.ts';
import type { LaneGraph } from '../../world/built/lanes.ts';
import type { SplitTile } from '../../world/built/manifest.ts';
import type { PlacedMarker } from '../../world/markers/place-markers.ts';
import type { LitPlaces } from '../gltf/json-files.ts';
import type { Look } from './looks.ts';

/** What a build knows once all its tiles are written. */
export interface WholeWorld {
  tiles: SplitTile[];
  looks: Iterable<Look>;
  graph: LaneGraph;
  signalHeads: readonly SignalHead[];
  markers: readonly PlacedMarker[];
  places: LitPlaces;
}
