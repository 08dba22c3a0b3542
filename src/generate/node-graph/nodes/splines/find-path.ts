import { z } from 'zod';
import { defineNode, setting } from '../../define-node.ts';
import { LinkLayout } from '../../routing/layout.ts';
import { LinkRouter } from '../../routing/link-router.ts';
import { Routes } from '../../routing/routes.ts';
import { villagesOf } from '../../villages/village.ts';

const FORBIDDEN_ABOVE = 0.5;

const priceOrNone = (usual: number) => z.number().min(0).max(1000).nullable().default(usual);

export const findPath = defineNode({
  type: 'findPath',
  summary: 'Finds a road between the ends of each spline. Roads meet in junctions at those ends, and nowhere else.',
  inputs: { splines: 'splines', ground: 'height', water: 'height?', cost: 'mask?', forbidden: 'mask?' },
  outputs: { splines: 'splines' },
  settings: {
    maxGrade: setting.number(0.08, 0.005, 1).describe('Rise over run.'),
    minRadiusM: setting.number(18, 4, 5000).describe('Of the tightest bend.'),
    widthM: setting.number(8, 2, 40).describe('The width that must keep off forbidden ground.'),
    heightStrength: setting.number(1, 0, 100).describe('How much climbing is shunned.'),
    costStrength: setting.number(2, 0, 1000).describe('What a metre costs more where "cost" is 1, in metres of road.'),
    maxHeightDifferenceM: setting.number(60, 1, 1000).describe('The most that it lies above or below the ground.'),
    marginM: setting.number(250, 40, 5000).describe('How far it may stray from the straight line.'),
    maxCutM: setting.number(10, 1, 1000).describe('Past this depth a cutting is a tunnel.'),
    maxFillM: setting.number(7, 1, 1000).describe('Past this height a bank is a bridge.'),
    earthworkCost: setting.number(1, 0, 100).describe('Scales the price of cuttings and banks.'),
    bridgeCost: priceOrNone(5).describe('What a metre of bridge costs more, in metres of road; null for no bridges.'),
    tunnelCost: priceOrNone(9).describe('What a metre of tunnel costs more, in metres of road; null for no tunnels.'),
    bendCost: setting.number(1, 0, 100).describe('Scales the price of bends.'),
  },
  create({ splines, ground, water, cost, forbidden }, { bridgeCost, tunnelCost, ...settings }, context) {
    const costAt = (x: number, z: number) =>
      forbidden && forbidden.at(x, z) > FORBIDDEN_ABOVE ? Infinity : Math.max(0, cost?.at(x, z) ?? 0);
    const router = new LinkRouter(new LinkLayout(splines, context), villagesOf(splines), {
      ...settings,
      ground: { heightAt: (x, z) => ground.at(x, z), waterAt: water && ((x, z) => water.at(x, z)) },
      costAt: (cost ?? forbidden) && costAt,
      clearanceAt: forbidden ? undefined : () => Infinity,
      bridgeCost: bridgeCost ?? Infinity,
      tunnelCost: tunnelCost ?? Infinity,
    });
    return { splines: new Routes(router).toSplines() };
  },
});
