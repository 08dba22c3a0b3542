// What one region of a split build leaves in the work folder: its tiles and textures, its lines of the lanes files, and a
// record of all else that the files of the whole world need.

import { closeSync, openSync, readFileSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { flattened } from '../../core/collections/group-by.ts';
import type { Box } from '../../core/geometry/loops.ts';
import type { Vec3 } from '../../core/geometry/vector.ts';
import { coarseStepsOf } from '../../export/gltf/corner-rounding.ts';
import { dealToTiles } from '../../export/gltf/deal-tiles.ts';
import { inEngineSpace } from '../../export/gltf/engines/lanes.ts';
import { GlbExporter } from '../../export/gltf/glb-exporter.ts';
import { entryLines, type Tally, tallyOf } from '../../export/gltf/json-files.ts';
import { aroundSignals, stopLinesOf } from '../../export/gltf/signals.ts';
import { tileFiles } from '../../export/gltf/split-files.ts';
import { type SceneOptions, type TileScenes, tileScenes } from '../../export/godot/tile-scenes.ts';
import { drawingOf, type MapDrawing } from '../../export/map/draw-map.ts';
import type { NamePlace } from '../../export/map/draw-names.ts';
import type { MapView } from '../../export/map/view.ts';
import { inRankOrder } from '../../pipeline/split/findings.ts';
import type { Ranked } from '../../pipeline/split/nearby-jobs.ts';
import type { BuiltRegion } from '../../pipeline/split/region-builder.ts';
import type { SeatedSquare } from '../../pipeline/streets/seat-walks.ts';
import { byId } from '../../roads/plan/run-plan.ts';
import { lampsOf, type SignalHead, signalHeadsOf } from '../../scenery/props/lights.ts';
import type { BuildContext } from '../../world/built/jobs.ts';
import type { Junction, Lane } from '../../world/built/lanes.ts';
import type { SplitTile } from '../../world/built/manifest.ts';
import type { MeshPart } from '../../world/built/mesh.ts';
import { withFile } from '../io/file-error.ts';
import { finishRegion, type WorkFolder } from '../io/work-folder.ts';
import { shippedTextures } from '../shipped-textures.ts';
import type { BuildFlags } from './flags.ts';

/** What all the regions of one build share. */
export interface SplitOutput extends WorkFolder {
  flags: BuildFlags;
  credit: string | undefined;
  view: MapView;
  /** Set where the tiles are also to be Godot's scenes. */
  scene: SceneOptions | undefined;
}

export interface RegionToWrite extends BuiltRegion {
  name: string;
  box: Box;
  output: SplitOutput;
  names: NamePlace[];
}

/** The lists of a lanes file that each run and patch adds to. */
const LISTS = ['lanes', 'junctions', 'stopLines'] as const;
type ListName = (typeof LISTS)[number];
/** For each run or patch that has entries in a list: its rank, and the offset and length of their lines. */
type LinesIndex = Record<ListName, number[]>;

export interface RegionRecord
  extends Pick<RegionToWrite, 'name' | 'names' | 'markers' | 'stops' | 'parking' | 'raced' | 'findings'> {
  taken: string[];
  /** The walks stay as bytes, since as objects they would outweigh all else that the last step holds. */
  squares: { id: string; taps: SeatedSquare['taps']; walks: Uint8Array }[];
  lamps: Vec3[];
  signalHeads: SignalHead[];
  tiles: SplitTile[];
  tally: Tally;
  /** Of `lanes.json`, and then of the engine's. */
  lines: LinesIndex[];
  /** Signals may run as one across regions, so their phases are found last. */
  signals: { lanes: Ranked<Lane>[]; junctions: Ranked<Junction>[] };
}

/** The larger things that the last step needs, which it reads one region at a time. */
interface RegionExtras {
  drawing: MapDrawing;
  /** Only a heightmap and a welded road need any. */
  parts: MeshPart[];
}

const KINDS = { record: '.record', extras: '.extras', lines: '.lines', scenes: '.scenes' };

function linesOf({ units, output: { flags } }: RegionToWrite, approachOf: Map<string, Lane>) {
  const texts: Buffer[] = [];
  let offset = 0;
  const indexes = [undefined, ...(flags.engine ? [flags.engine] : [])].map((engine) => {
    const index: LinesIndex = { lanes: [], junctions: [], stopLines: [] };
    for (const { rank, lanes, junctions } of units.filter(({ isAtHome }) => isAtHome)) {
      const entering = junctions.flatMap(({ arms }) => arms.flatMap(({ incoming }) => incoming));
      const stopLines = stopLinesOf({ lanes: entering.flatMap((id) => approachOf.get(id) ?? []), junctions });
      const own = { lanes, junctions, stopLines };
      const lists = engine ? inEngineSpace(own, engine) : own;
      for (const list of LISTS.filter((name) => own[name].length > 0)) {
        const text = Buffer.from(entryLines(lists[list]));
        index[list].push(rank, offset, text.length);
        texts.push(text);
        offset += text.length;
      }
    }
    return index;
  });
  return { indexes, text: Buffer.concat(texts) };
}

/** Writes the regions that one thread is given. */
export class RegionWriter {
  readonly output: SplitOutput;
  readonly #exporter: GlbExporter;

  static async load({ settings, files }: BuildContext, output: SplitOutput): Promise<RegionWriter> {
    const source = { world: { ...settings, credit: output.credit }, files };
    return new RegionWriter(output, await GlbExporter.load(source, output.flags, shippedTextures()));
  }

  private constructor(output: SplitOutput, exporter: GlbExporter) {
    this.output = output;
    this.#exporter = exporter;
  }

  async write(region: RegionToWrite): Promise<void> {
    const [exporter, { name, box, units, atHome, props, names, markers, stops, parking, raced, findings }] = [
      this.#exporter,
      region,
    ];
    const { world } = exporter.source;
    const { flags, view, scene } = this.output;
    const [lanes, junctions] = [flattened(units, (unit) => unit.lanes), flattened(units, (unit) => unit.junctions)];
    const graph = { driveOn: world.driveOn ?? 'right', lanes, junctions };
    const [parts, shared] = [region.parts, region.shared].map((own) => exporter.inLayers(own));
    const tiles = dealToTiles({ parts, props: exporter.hasProps ? props : [] }, { box, shared });
    const coarse = coarseStepsOf([...shared, ...parts]);
    const { files, listed } = await tileFiles(exporter, tiles, coarse, graph);

    const own = units.filter(({ isAtHome }) => isAtHome);
    const [ownLanes, ownJunctions] = [flattened(own, (unit) => unit.lanes), flattened(own, (unit) => unit.junctions)];
    const signalled = aroundSignals({ ...graph, junctions: ownJunctions });
    const atSignals = new Set<object>([...signalled.lanes, ...signalled.junctions]);
    const ranked = <Item extends object>(itemsOf: (unit: (typeof units)[number]) => Item[]) =>
      flattened(units, (unit) =>
        itemsOf(unit).flatMap((output, i, { length }) =>
          atSignals.has(output) ? { rank: unit.rank + i / length, output } : [],
        ),
      );
    const { indexes, text } = linesOf(region, new Map(lanes.map((lane) => [lane.id, lane])));
    const record: RegionRecord = {
      ...{ name, names, markers, stops, parking, raced, findings, tiles: listed, lines: indexes },
      taken: region.streets.taken,
      squares: region.streets.squares.map((own) => ({ ...own, walks: serialize(own.walks) })),
      lamps: lampsOf(props),
      signalHeads: signalHeadsOf(graph, props).map(({ head }) => head),
      tally: tallyOf({ lanes: ownLanes, junctions: ownJunctions, parts: atHome, props }),
      signals: { lanes: ranked((unit) => unit.lanes), junctions: ranked((unit) => unit.junctions) },
    };
    const corridors = flattened(own, (unit) => unit.corridors);
    const isKept = ({ surface }: MeshPart) =>
      flags.heightmap ? surface !== 'building' : flags.weldRoad && surface === 'road';
    const extras: RegionExtras = {
      drawing: drawingOf(
        { parts: atHome, props, corridors },
        view,
        world,
        flattened(units, (unit) => unit.corridors),
      ),
      parts: atHome.filter(isKept),
    };
    const notes = new Map([
      [name + KINDS.record, serialize(record)],
      [name + KINDS.extras, serialize(extras)],
      [name + KINDS.lines, text],
    ]);
    if (scene) notes.set(name + KINDS.scenes, serialize(await tileScenes(exporter, tiles, coarse, scene)));
    finishRegion(this.output, name, new Map([...exporter.pictures.files, ...files]), notes);
  }
}

const read = (file: string) => deserialize(withFile(file, () => readFileSync(file)));

export const readRecord = (work: string, name: string): RegionRecord => read(join(work, name + KINDS.record));
export const readScenes = (work: string, name: string): TileScenes => read(join(work, name + KINDS.scenes));
export const readExtras = (work: string, name: string): RegionExtras => read(join(work, name + KINDS.extras));

/** The squares of all regions, in the order of a whole build. Their walks are unpacked each time that they are read. */
export const squaresOf = (records: readonly RegionRecord[]): SeatedSquare[] =>
  flattened(records, ({ squares }) => squares)
    .sort(byId)
    .map(({ taps, walks }) => ({
      taps,
      get walks() {
        return deserialize(walks);
      },
    }));

function readText(file: string, offset: number, length: number): string {
  const [bytes, descriptor] = [Buffer.allocUnsafe(length), openSync(file, 'r')];
  try {
    return bytes.toString('utf8', 0, readSync(descriptor, bytes, 0, length, offset));
  } finally {
    closeSync(descriptor);
  }
}

/** The lists of the `which`th lanes file, in the order of a whole build. They are read as they are written. */
export function laneLinesIn(work: string, records: readonly RegionRecord[], which: number) {
  function* linesIn(list: ListName): Generator<string> {
    const places = inRankOrder(records, ({ name, lines: { [which]: index } }) => {
      const file = join(work, name + KINDS.lines);
      return Array.from({ length: index[list].length / 3 }, (_, i) => {
        const [rank, offset, length] = index[list].slice(3 * i, 3 * i + 3);
        return { rank, output: { file, offset, length } };
      });
    });
    for (const { file, offset, length } of places) yield withFile(file, () => readText(file, offset, length));
  }
  return Object.fromEntries(LISTS.map((list) => [list, linesIn(list)]));
}

/** All the lanes and junctions at once, as `lanes.json` has them. */
export function lanesIn(work: string, records: readonly RegionRecord[]): { lanes: Lane[]; junctions: Junction[] } {
  const { lanes, junctions } = laneLinesIn(work, records, 0);
  const parsed = (lines: string) => JSON.parse(`[${lines}]`);
  return { lanes: flattened(lanes, parsed), junctions: flattened(junctions, parsed) };
}
