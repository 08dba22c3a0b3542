import { buildRibbons } from '../../roads/ribbons/build-ribbons.ts';
import { checkMaterials } from '../../scenery/materials/resolve-material.ts';
import { batchProps, type PlacedProp } from '../../scenery/props/place-props.ts';
import type { BuildOptions, BuiltWorld, WorldFiles } from '../../world/built/built-world.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import type { MeshPart, PropBatch } from '../../world/built/mesh.ts';
import type { World } from '../../world/document/schema/world.ts';
import { buildStages } from '../build-world.ts';
import { buildAlike, haveSameSettings } from './changes.ts';
import { ownerName } from './products.ts';
import { mergesNodes, RoadStore } from './road-store.ts';
import { isSame, reusing } from './same.ts';

interface Layer {
  parts: MeshPart[];
  diagnostics: Diagnostic[];
}

interface State {
  built: BuiltWorld;
  roads: RoadStore;
  ribbons: Layer;
  /** What only a full build makes: terrain, blocks and the findings of the check. */
  rest: Layer & { props: PropBatch[] };
  /** How much of `built` is up to date. */
  done: 'roads' | 'all' | 'checked';
}

/**
 * Builds one world after another, for an editor. Parts, lanes, junctions, props and diagnostics that come out as before
 * stay the same objects. Neither a world nor a result may be changed in place.
 */
export class Rebuilder {
  #state: State | undefined;

  /**
   * Builds again only the roads and ribbons that have changed. Terrain, blocks, the footprint and the findings of the
   * check stay those of the last full build. The first call, and one that changes a setting, builds in full.
   */
  roads(world: World, options: BuildOptions = {}): BuiltWorld {
    const startMs = performance.now();
    const [state, files] = [this.#state, options.files ?? new Map()];
    if (state && buildAlike(state.built, { world, files })) return this.#relabelled(state, world);
    const mayUpdate = state && haveSameSettings(state.built, { world, files }) && !mergesNodes(state.built);
    const hasNewRibbons = !isSame(state?.built.world.ribbons, world.ribbons);
    if (hasNewRibbons) checkMaterials(world, files);
    if (!mayUpdate || !state.roads.update(world)) return this.all(world, { ...options, check: false });
    if (hasNewRibbons) state.ribbons = reusingLayer(state.ribbons, buildRibbons(world));
    const built = { ...state.built, ...assembled(state, world, files) };
    built.timingsMs = { roads: Math.round(performance.now() - startMs) };
    this.#state = { ...state, built, done: 'roads' };
    return built;
  }

  /** What `buildWorld` gives, but for the order of the lists. */
  all(world: World, options: BuildOptions = {}): BuiltWorld {
    const [old, files] = [this.#state, options.files ?? new Map()];
    const done = options.check === false ? 'all' : 'checked';
    if (old?.done === done && buildAlike(old.built, { world, files })) return this.#relabelled(old, world);
    const stages = buildStages(world, options);
    const { built, ribbons, terrain, blocks } = stages;
    const roads = new RoadStore(stages, old?.roads);
    const owned = [...roads.products.values()].flatMap(({ diagnostics }) => diagnostics);
    const isRest = (diagnostic: Diagnostic) =>
      !ribbons.diagnostics.includes(diagnostic) && !owned.some((own) => isSame(own, diagnostic));
    const rest = { parts: [...terrain.parts, ...blocks.parts], diagnostics: built.diagnostics.filter(isRest) };
    const state: State = {
      built: old?.built ?? built,
      roads,
      ribbons: reusingLayer(old?.ribbons, ribbons),
      rest: { ...reusingLayer(old?.rest, rest), props: blocks.props },
      done,
    };
    this.#state = { ...state, built: { ...built, ...assembled(state, world, files) } };
    return this.#state.built;
  }

  #relabelled(state: State, world: World): BuiltWorld {
    state.built = { ...state.built, world };
    return state.built;
  }
}

function reusingLayer(old: Layer | undefined, { parts, diagnostics }: Layer): Layer {
  return {
    parts: reusing(old?.parts ?? [], parts, (part) => `${ownerName(part)} ${part.positions[0]}`),
    diagnostics: reusing(old?.diagnostics ?? [], diagnostics, ({ message }) => message),
  };
}

function assembled({ built, roads, ribbons, rest }: State, world: World, files: WorldFiles) {
  const all: Pick<BuiltWorld, 'parts' | 'lanes' | 'junctions' | 'diagnostics'> = {
    parts: [],
    lanes: [],
    junctions: [],
    diagnostics: [],
  };
  const placed: PlacedProp[] = [];
  // Loops, since this is the one step whose cost grows with the world.
  for (const products of roads.products.values()) {
    for (const part of products.parts) all.parts.push(part);
    for (const lane of products.lanes) all.lanes.push(lane);
    for (const junction of products.junctions) all.junctions.push(junction);
    for (const diagnostic of products.diagnostics) all.diagnostics.push(diagnostic);
    for (const prop of products.props) placed.push(prop);
  }
  return {
    ...all,
    world,
    files,
    parts: all.parts.concat(ribbons.parts, rest.parts),
    diagnostics: all.diagnostics.concat(ribbons.diagnostics, rest.diagnostics),
    props: reusing(built.props, [...batchProps(placed, world, files), ...rest.props], ({ model }) => model),
  };
}
