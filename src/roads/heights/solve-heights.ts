import { DisjointSets, groupBy } from '../../geometry/disjoint-sets.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import type { Ground } from '../../model/footprint.ts';
import type { Hub } from '../junction/hubs.ts';
import type { Site } from '../network.ts';
import type { Run } from '../run.ts';
import { type Contact, isWithinHub } from '../surface/contacts.ts';
import { middleOf, type Tile } from '../surface/tiles.ts';
import { isBanked } from './bank.ts';
import { gradeWarnings } from './grade-warnings.ts';
import { HeightSystem } from './height-system.ts';
import { addClearanceRows, addJoinedRows, addPlaneRows, PLANE_REACH_M, UNKNOWNS_PER_PLANE } from './meeting-rows.ts';
import { heightsBetweenPins, pinsOf } from './pins.ts';
import { addRunRows } from './run-rows.ts';
import { crossingErrors, orderByHeight, orderByLayer, type Stack, stackOf } from './stacks.ts';

export interface Heights {
  /** Where two roads share one surface. */
  joined: Contact[];
  /** Where one passes over another. */
  stacks: Stack[];
  diagnostics: Diagnostic[];
}

/** Against the road that bridges or tunnels past it, a road on the ground holds its height this firmly. */
const HOLD_WEIGHT = 0.01;

/**
 * Sets the relief of every run, and settles each contact. Crossings whose layers differ are solved first; the heights
 * that this gives then tell which of the other contacts are on one level.
 */
export function solveHeights(
  runs: readonly Run[],
  hubs: readonly Hub[],
  contacts: Contact[],
  ground?: Ground,
): Heights {
  const byLayer = new Map(contacts.map((contact) => [contact, orderByLayer(contact)]));
  const stacks = contacts.flatMap((contact) => stackOf(contact, byLayer.get(contact)));
  const joined = contacts.filter((contact) => contact.isAtHub);
  const undecided = contacts.filter((contact) => !contact.isAtHub && !byLayer.get(contact));
  const pinned = pinnedRuns(runs);
  const betweenPins = heightsBetweenPins(runs);
  const baseAt = (run: Run, alongM: number) => {
    const { x, z } = run.path.at(alongM);
    return ground ? ground.heightAt(x, z) : betweenPins(run, alongM);
  };

  const nodes = hubs.flatMap((hub) => [...hub.nodes.values()]);
  let system: HeightSystem | undefined;
  const addMeetings = (newlyJoined: Contact[], newStacks: Stack[]) => {
    const isFlat = !system && !ground && pinned.size === 0 && newStacks.length === 0 && !runs.some(isBanked);
    if (isFlat) return;
    const isFirst = !system;
    system ??= new HeightSystem(runs, UNKNOWNS_PER_PLANE * nodes.length);
    if (isFirst) {
      for (const run of runs) addRunRows(system, run, (alongM) => baseAt(run, alongM), ground);
      for (const arms of nodes) addPlaneRows(system, arms);
    }
    for (const { pairs } of isFirst ? joined : newlyJoined) {
      addJoinedRows(
        system,
        pairs.filter((pair) => !(isWithinHub(pair) && pair.every(isOnPlane))),
      );
    }
    for (const { pairs } of newStacks) {
      addClearanceRows(system, pairs);
      for (const tile of new Set(pairs.flatMap((pair) => heldTiles(pair)))) {
        system.wish(system.of(tile.run).heightTerms(middleOf(tile)), baseAt(tile.run, middleOf(tile)), HOLD_WEIGHT);
      }
    }
    system.solve();
  };
  addMeetings([], stacks);

  const armsAt = groupBy(
    runs.flatMap((run) => run.arms),
    (arm) => arm.site,
  );
  const byHeight = new Map(undecided.map((contact) => [contact, orderByHeight(contact, armsAt)]));
  const level = undecided.filter((contact) => !byHeight.get(contact));
  const laterStacks = undecided.flatMap((contact) => stackOf(contact, byHeight.get(contact)));
  joined.push(...level);
  // Where the world gives heights and no layers, a deck that is too low is the user's to mend.
  const isOursToClear = ({ upper, lower, hasLayers }: Stack) =>
    hasLayers || !(pinned.has(upper.run) || pinned.has(lower.run));
  if (undecided.length > 0) addMeetings(level, laterStacks.filter(isOursToClear));
  const diagnostics = [...crossingErrors(level), ...runs.flatMap(gradeWarnings)];
  return { joined, stacks: [...stacks, ...laterStacks], diagnostics };
}

const isOnPlane = (tile: Tile) => Math.min(middleOf(tile), tile.run.lengthM - middleOf(tile)) < PLANE_REACH_M * 0.7;

/** The tile on the ground, where the other of its pair is on a layer of its own. */
function heldTiles(pair: readonly Tile[]): Tile[] {
  const onGround = pair.filter((tile) => {
    const { layer, road } = tile.run.spanAt(middleOf(tile)).link;
    return layer === 0 && !road.structure;
  });
  return onGround.length === 1 ? onGround : [];
}

/** The runs of every connected network in which some height is given. */
function pinnedRuns(runs: readonly Run[]): Set<Run> {
  const networks = new DisjointSets<Site>();
  for (const { arms } of runs) networks.join(arms[0].site, arms[1].site);
  const networkOf = (run: Run) => networks.find(run.arms[0].site);
  const pinned = new Set(runs.filter((run) => pinsOf(run).length > 0).map(networkOf));
  return new Set(runs.filter((run) => pinned.has(networkOf(run))));
}
