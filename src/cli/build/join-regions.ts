// The last step of a split build: the files that tell of the whole world, from the records of all its regions.

import { join } from 'node:path';
import { flattened } from '../../core/collections/group-by.ts';
import type { EngineName } from '../../export/gltf/engines/engines.ts';
import { engineLanesHead, inEngineSpace } from '../../export/gltf/engines/lanes.ts';
import { GlbExporter } from '../../export/gltf/glb-exporter.ts';
import { byPlace, jsonLines, lanesHead, type Outcome, reportText, sumOfTallies } from '../../export/gltf/json-files.ts';
import { signalsOf } from '../../export/gltf/signals.ts';
import { indexFiles } from '../../export/gltf/split-files.ts';
import { mapOf } from '../../export/map/draw-map.ts';
import { drawNames } from '../../export/map/draw-names.ts';
import { diagnosticsOf, inRankOrder } from '../../pipeline/split/findings.ts';
import type { SplitPlan } from '../../pipeline/split/split-plan.ts';
import { joinWalks } from '../../pipeline/streets/join-walks.ts';
import { withTaken } from '../../pipeline/streets/street-steps.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import type { MeshPart } from '../../world/built/mesh.ts';
import { withAddresses } from '../../world/markers/addresses.ts';
import type { Build } from '../io/build-folder.ts';
import { mapPng } from '../io/map-png.ts';
import { finishedFiles } from '../io/work-folder.ts';
import { sceneOf } from './godot-scene.ts';
import {
  laneLinesIn,
  lanesIn,
  readExtras,
  readRecord,
  readScenes,
  type SplitOutput,
  squaresOf,
} from './region-files.ts';
import { requestedFiles, withExportWarnings } from './write-build.ts';

interface Run extends Pick<Outcome, 'timingsMs'> {
  source: string;
  /** The reader's. */
  warnings: Diagnostic[];
}

export async function joinRegions(plan: SplitPlan, { work, flags, view, scene }: SplitOutput, run: Run) {
  const startMs = performance.now();
  const {
    world,
    footprint,
    context: { files },
  } = plan;
  const records = plan.regions.map(({ name }) => readRecord(work, name));
  const found = diagnosticsOf(
    plan,
    records.map(({ findings }) => findings),
  );
  const diagnostics = withExportWarnings([...run.warnings, ...found], world, flags);
  const placed = new Map(flattened(records, (record) => record.markers).map((marker) => [marker.id, marker]));
  const markers = Object.keys(world.markers ?? {}).flatMap((id) => placed.get(id) ?? []);

  const parts: MeshPart[] = [];
  function* drawings() {
    for (const { name } of records) {
      const extras = readExtras(work, name);
      for (const part of extras.parts) parts.push(part);
      yield extras.drawing;
    }
  }
  const names = drawNames(
    view,
    flattened(records, (record) => record.names),
  );
  const png = await mapPng(mapOf(drawings(), view, names, { world, diagnostics }));
  const exporter = await GlbExporter.load({ world, files }, flags);
  const tiles = flattened(records, (record) => record.tiles);

  const head = { world, driveOn: world.driveOn ?? 'right' };
  const atSignals = new Map(inRankOrder(records, ({ signals }) => signals.lanes).map((lane) => [lane.id, lane]));
  const junctions = inRankOrder(records, ({ signals }) => signals.junctions);
  const signals = signalsOf({ driveOn: head.driveOn, lanes: [...atSignals.values()], junctions });
  const heads = flattened(records, (record) => record.signalHeads).sort((a, b) => byPlace(a.at, b.at));
  function* walksFor(engine?: EngineName) {
    for (const walk of joinWalks(squaresOf(records)))
      yield engine ? inEngineSpace({ walks: [walk] }, engine).walks[0] : walk;
  }
  const lanesFile = (own: object, engine?: EngineName) =>
    jsonLines(own, {
      ...laneLinesIn(work, records, engine ? 1 : 0),
      signals,
      signalHeads: engine ? inEngineSpace({ signalHeads: heads }, engine).signalHeads : heads,
      walks: walksFor(engine),
    });
  const engineLanes = flags.engine && lanesFile(engineLanesHead(head, flags.engine), flags.engine);
  const lanes = inRankOrder(records, ({ raced }) => raced);
  const places = {
    buildings: withAddresses(
      world,
      flattened(records, ({ stops }) => stops),
    ),
    parking: withTaken(
      plan.places.parking.concat(inRankOrder(records, ({ parking }) => parking)),
      flattened(records, ({ taken }) => taken),
    ),
    lamps: flattened(records, ({ lamps }) => lamps),
  };
  const hasPlaces = places.buildings.length + places.parking.length > 0;
  const index = await indexFiles(exporter, tiles, { markers, parts, hasPlaces });
  const named = requestedFiles({ world, files, footprint, parts }, { markers, places, lanes }, engineLanes, flags);
  function* tileParts() {
    for (const { name } of records) yield readScenes(work, name);
  }
  const wholeGraph = () => ({
    driveOn: head.driveOn,
    ...lanesIn(work, records),
    walks: [...joinWalks(squaresOf(records))],
  });
  const engineFiles =
    scene &&
    sceneOf(exporter, flags, scene, { tiles, graph: wholeGraph(), signalHeads: heads, markers, places }, tileParts);
  const stored = finishedFiles(work).map(([name, digest]) => [name, { path: join(work, name), digest }] as const);

  const timingsMs = { ...run.timingsMs, export: performance.now() - startMs };
  const outcome: Outcome = { world, diagnostics, timingsMs, tally: sumOfTallies(records.map(({ tally }) => tally)) };
  const build: Build = {
    main: { 'world.glb': index.world, 'lanes.json': lanesFile(lanesHead(head)), 'map.png': png },
    extras: new Map([...named, ...index.beside, ...stored]),
    report: (digests) => reportText(outcome, { source: run.source, ...digests }),
    engineFiles,
  };
  return { build, outcome, named: [...named.keys()] };
}
