import { describe, expect, it } from 'vitest';
import { distance, length2 } from '../../src/core/geometry/vector.ts';
import { Random } from '../../src/core/random/random.ts';
import { cellAt, neighboursOf } from '../../src/generate/island/land/cells/walks.ts';
import { islandGround } from '../../src/generate/island/land/ground/island-ground.ts';
import { regionOf, withRegions } from '../../src/generate/island/land/regions.ts';
import { allCells, sumOf, VARIED_ISLANDS } from './support.ts';

describe.each(VARIED_ISLANDS)('an island of $name', ({ made }) => {
  it('has cells that fill the square, each the neighbour of its neighbours', () => {
    const { cells } = made();
    const isOneSided = (cell: number) => neighboursOf(cells, cell).some((n) => !neighboursOf(cells, n).includes(cell));
    expect(allCells(made()).filter(isOneSided)).toEqual([]);
    const missingM2 = cells.sizeM ** 2 - sumOf(cells.areaM2);
    // Only the open sides of the border's cells are left out.
    expect(Math.abs(missingM2)).toBeLessThan(cells.sizeM * cells.spacingM * 2);
    const random = new Random(1);
    for (let i = 0; i < 20; i++) {
      const [x, z] = [0, 1].map(() => random.range(-0.5, 0.5) * cells.sizeM);
      const awayM = cells.x.map((cellX, cell) => length2(cellX - x, cells.z[cell] - z));
      expect(awayM[cellAt(cells, x, z)]).toBe(Math.min(...awayM));
    }
  });

  it('conserves water in every cell, and brings all its rain to the sea', () => {
    const { rivers, land, settings, cells } = made();
    const arriving = rivers.rainM3ps.slice();
    const dry = allCells(made()).filter((cell) => !land.isSea[cell]);
    for (const cell of dry) arriving[rivers.downstream[cell]] += rivers.flowM3ps[cell];
    expect(allCells(made()).filter((cell) => Math.abs(arriving[cell] - rivers.flowM3ps[cell]) > 1e-12)).toEqual([]);
    const rainM3ps = sumOf(rivers.rainM3ps);
    expect(sumOf(arriving.filter((_, cell) => land.isSea[cell])) / rainM3ps).toBeCloseTo(1, 9);
    const meanMm = (1000 * rainM3ps * 365.25 * 86_400) / sumOf(dry.map((cell) => cells.areaM2[cell]));
    expect(meanMm / settings.rainMm).toBeCloseTo(1, 0.5);
  });

  it('drains every cell to a neighbour that is no higher, and so to the sea', () => {
    const { rivers, land, cells } = made();
    const { downstream, surfaceY, order } = rivers;
    const reachesSea = land.isSea.slice();
    for (const cell of order.slice().reverse()) reachesSea[cell] = reachesSea[downstream[cell]];
    expect(reachesSea.indexOf(0)).toBe(-1);
    const isWrong = (cell: number) =>
      surfaceY[downstream[cell]] > surfaceY[cell] || !neighboursOf(cells, cell).includes(downstream[cell]);
    expect(order.filter(isWrong)).toHaveLength(0);
  });

  it('has level lakes that spill at the lowest place on their shore', () => {
    const { rivers, cells } = made();
    for (const { y, cells: own, outlet } of rivers.lakes) {
      expect(own.every((cell) => rivers.surfaceY[cell] === y && rivers.y[cell] < y)).toBe(true);
      const shore = [...own].flatMap((cell) => [...neighboursOf(cells, cell)]).filter((cell) => rivers.lake[cell] < 0);
      expect(Math.min(...shore.map((cell) => rivers.surfaceY[cell]))).toBe(y);
      expect(rivers.surfaceY[outlet]).toBe(y);
    }
  });

  it('has channels that never climb or lose water, and are wet from end to end', () => {
    const { channels } = made();
    const ground = islandGround(channels);
    for (const { points, endsIn } of channels.rivers) {
      const steps = points.slice(1).map((to, i) => ({ from: points[i], to }));
      expect(steps.filter(({ from, to }) => to.y > from.y || to.flowM3ps < from.flowM3ps)).toEqual([]);
      expect(points.filter(({ x, z }) => ground.waterAt(x, z) === undefined)).toEqual([]);
      // Where rivers meet, the surface blends their levels.
      const climbs = steps.map(({ from, to }) => ground.waterLevelAt(to.x, to.z) - ground.waterLevelAt(from.x, from.z));
      expect(steps.filter((_, i) => climbs[i] > 0.02)).toEqual([]);
      const end = points[points.length - 1];
      if (endsIn === 'sea') expect(end.y).toBe(0);
      if (endsIn !== 'river') continue;
      const others = channels.rivers.flatMap((river) => (river.points === points ? [] : river.points));
      expect(others.some((point) => distance(point, end) === 0 && point.y === end.y)).toBe(true);
    }
  });

  it('has regions that are connected, lie in their parents, and leave out no cell', () => {
    const island = made();
    const { cells, land, rivers } = island;
    const holds = (cell: number) => rivers.y[cell] % 9 < 4;
    const regions = withRegions(island, [{ name: 'terrace', within: 'land', holds }]);
    for (const { id, kind, parent, cells: own } of regions.all) {
      const ids = regions.idsByKind[kind];
      const reached = new Set([own[0]]);
      for (const cell of reached) for (const next of neighboursOf(cells, cell)) if (ids[next] === id) reached.add(next);
      expect(reached.size).toBe(own.length);
      expect(own.every((cell) => reached.has(cell))).toBe(true);
      if (parent < 0) continue;
      expect(own.every((cell) => regionOf(regions, regions.all[parent].kind, cell)?.id === parent)).toBe(true);
    }
    const { terrace, sea, land: isles } = regions.idsByKind;
    const isWrong = (cell: number) =>
      sea[cell] >= 0 === isles[cell] >= 0 ||
      terrace[cell] >= 0 !== (!land.isSea[cell] && holds(cell)) ||
      neighboursOf(cells, cell).some(
        (next) => Math.min(terrace[next], terrace[cell]) >= 0 && terrace[next] !== terrace[cell],
      );
    expect(allCells(island).filter(isWrong)).toEqual([]);
  });
});

it('has lakes and confluences among those islands', () => {
  const ends = VARIED_ISLANDS.flatMap(({ made }) => made().channels.rivers.map(({ endsIn }) => endsIn));
  expect(new Set(ends)).toEqual(new Set(['sea', 'lake', 'river']));
});
