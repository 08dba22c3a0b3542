import { type Command, Option } from 'commander';
import type { LatLon } from '../core/geometry/projection.ts';
import { noteInput } from './io/read-file.ts';
import { addNodesOption } from './own-nodes-option.ts';

/** The flags of every command that takes an `<input>`. */
export interface InputOptions {
  root?: string;
  nodes?: string;
  elevation?: string[];
  elevationCrs?: string;
  driveOn?: 'right' | 'left';
  bbox?: string;
  crs?: string;
  origin?: string;
  pitLane?: boolean;
  serviceRoads?: boolean;
  tracks?: boolean;
  paths?: boolean;
  landUse?: boolean;
  /** No flag sets this: it is the origin of the world that --update merges into. */
  geo?: LatLon;
}

export const INPUT_HELP =
  "a world file, or a map: .osm, .osm.gz, .osm.pbf, .geojson, .xodr, a circuit's .csv, .gpx or .kml";

const repeated = (value: string, earlier: string[] = []) => [...earlier, value];

export const rootOption = () =>
  new Option('--root <folder>', 'let the input name files under this folder too, and not only under its own');

/** So that an output that would replace one of them is refused before any is read. */
function noteInputs(command: Command): void {
  for (const file of [...command.args, ...(command.opts<InputOptions>().elevation ?? [])]) noteInput(file);
}

/** Add these last: they are listed under a heading of their own. */
export function addInputOptions(command: Command): Command {
  return addNodesOption(command.hook('preAction', noteInputs).optionsGroup('Reading the input:'))
    .addOption(rootOption())
    .option('--elevation <file>', 'real heights: GeoTIFF, ESRI .asc or SRTM .hgt; repeat it for more tiles', repeated)
    .option('--elevation-crs <crs>', 'the projection of elevation that names none, such as EPSG:25831')
    .addOption(
      new Option('--drive-on <side>', 'in place of what the file or the place says').choices(['right', 'left']),
    )
    .option('--bbox <west,south,east,north>', 'take only this piece of a map, in degrees')
    .option('--crs <crs>', 'the projection of GeoJSON or CSV that is not in degrees')
    .option(
      '--origin <lat,lon[,heading]>',
      "where a plain CSV's origin lies on the Earth, and the bearing of its north",
    )
    .option('--pit-lane', 'give a circuit a pit lane beside its start line')
    .option('--service-roads', 'also take the streets that are closed to the public, and raceways')
    .option('--no-service-roads', 'leave out service roads, driveways and parking aisles')
    .option('--tracks', 'also take farm and forest tracks')
    .option('--no-paths', 'leave out footways, cycle paths, steps and railways')
    .option('--no-land-use', 'leave out buildings, water and green land');
}
