import { pairsOf, planOf, type Vec3 } from '../../core/geometry/vector.ts';
import { addArea, addCliff, addOnGround, rounded, withGround } from '../../world/edits/ground.ts';
import { heldUp, RIBBON_LIFT_M } from '../../world/edits/ribbons.ts';
import { addThing } from '../../world/edits/things.ts';
import { type LineKind, LineTool } from './line-tool.ts';
import { roundedTo } from './snapping.ts';
import { type Bench, DEFAULT_SETTINGS, type Tool } from './tool.ts';

const SCATTER = { plants: ['tree'], spacingM: 10 };

const pairs = (points: Vec3[]) => pairsOf(points.map(planOf));
const lifted = (points: Vec3[], byM: number) => points.map(([x, y, z]) => ({ x, y: roundedTo(y + byM, 0.1), z }));
const joined = (points: Vec3[], isClosed: boolean) => (isClosed ? [...points, points[0]] : points);

export const cliffTool = (bench: Bench): Tool =>
  new LineTool(
    bench,
    ({ edge, cliffM }): LineKind =>
      edge === 'ridge'
        ? {
            label: 'draw ridge',
            hint: 'Click along the crest of a ridge, or with a height under 0, the floor of a valley.',
            leastPoints: 2,
            add: (world, points, isClosed) => addOnGround(world, 'ridge', lifted(joined(points, isClosed), cliffM)),
          }
        : {
            label: 'draw cliff',
            hint: 'Click along the edge of the cliff, with its high side on your left.',
            leastPoints: 2,
            leftSide: 'high side',
            add: (world, points, isClosed) => addCliff(world, joined(points, isClosed).map(planOf), cliffM),
          },
  );

export const areaTool = (bench: Bench): Tool =>
  new LineTool(
    bench,
    ({ area, roundsAreas }): LineKind =>
      area === 'river'
        ? {
            label: 'draw river',
            hint: 'Click along the middle of the river, downstream.',
            leastPoints: 2,
            add: (world, points) => addThing(withGround(world), 'waterway', { line: pairs(points) }, { stem: area }),
          }
        : {
            label: 'draw area',
            hint: 'Click round the shore of a lake, or the edge of a wood or a field.',
            leastPoints: 3,
            isAlwaysClosed: true,
            add(world, points) {
              const outline = roundsAreas ? rounded(rounded(points.map(planOf))) : points.map(planOf);
              if (area !== 'scatter') return addArea(world, area, outline);
              return addThing(withGround(world), 'scatter', { outline: pairsOf(outline), ...SCATTER });
            },
          },
  );

export const ribbonTool = (bench: Bench): Tool =>
  new LineTool(bench, () => ({
    label: 'draw ribbon',
    hint: 'Click the points of the ribbon; + and − set their height.',
    leastPoints: 2,
    isAloft: true,
    add(world, corners, isClosed) {
      const builtHeights = bench.editor.builtHeights.value;
      const above = corners.map(([x, y, z]): Vec3 => [x, Math.max(y, builtHeights.landY({ x, z }) ?? y), z]);
      const ribbon = { points: lifted(above, RIBBON_LIFT_M), ...(isClosed && { closed: true }) };
      return addThing(world, 'ribbon', {
        ...heldUp(ribbon, (at) => builtHeights.landY(at), true),
        bands: [{ kind: 'line' }],
      });
    },
  }));

export const buildingTool = (bench: Bench): Tool =>
  new LineTool(bench, ({ buildingKind }) => ({
    label: 'draw building',
    hint: 'Click the corners of a building.',
    leastPoints: 3,
    isAlwaysClosed: true,
    isBuilt: true,
    add(world, points) {
      const kind = buildingKind === DEFAULT_SETTINGS.buildingKind ? undefined : buildingKind;
      return addThing(withGround(world), 'building', { outline: pairs(points), ...(kind && { kind }) }, { stem: kind });
    },
  }));

export const placeTool = (bench: Bench): Tool =>
  new LineTool(bench, ({ placeKind: kind }) => {
    const isLine = kind === 'driveway';
    return {
      label: `draw ${kind}`,
      hint: isLine
        ? 'Click along the middle of the driveway, from the street.'
        : 'Click round the paving. It finds its own way in.',
      leastPoints: isLine ? 2 : 3,
      isAlwaysClosed: !isLine,
      isBuilt: true,
      add: (world, points) =>
        addThing(withGround(world), 'place', { kind, [isLine ? 'line' : 'outline']: pairs(points) }, { stem: kind }),
    };
  });

export const rowTool = (bench: Bench): Tool =>
  new LineTool(bench, ({ rowKind: kind, model }) => ({
    label: 'draw row',
    hint: kind === 'models' ? 'Click along the row. Its copies face to your right.' : `Click along the ${kind}.`,
    leastPoints: 2,
    isBuilt: true,
    add(world, points, isClosed) {
      const row = {
        ...(kind === 'models' ? { model } : { kind }),
        line: pairs(points),
        ...(isClosed && { closed: true }),
      };
      return addThing(world, 'row', row, { stem: kind === 'models' ? `${model}-row` : kind });
    },
  }));
