import { expect, it } from 'vitest';
import { fitsAt } from '../../src/runtime/traffic/driving/placing.ts';
import { readGraph } from '../../src/runtime/traffic/network/check-graph.ts';
import { TrafficNetwork } from '../../src/runtime/traffic/network/network.ts';
import { Population } from '../../src/runtime/traffic/population.ts';
import { Simulation } from '../../src/runtime/traffic/state/simulation.ts';
import { fleetOf } from '../../src/runtime/traffic/vehicles.ts';
import { straightRoad } from './worlds.ts';

it('finds no room right abreast of a car, however its odometer rounds', () => {
  const net = new TrafficNetwork(readGraph(straightRoad(1372.3)), fleetOf(false));
  const fitting = Array.from({ length: 50 }, (_, i) => 20 + 1.37 * i).filter((atM) => {
    const sim = new Simulation(net, 2, 0.1, 1);
    // Odometers grow large in a long run, and places in a queue are reckoned from them.
    sim.cars.odoM.fill(1.5e6);
    const population = new Population(sim, undefined);
    const [standing, other] = [atM, 600].map((ownM) => population.add(0, ownM, 0, false));
    expect(sim.cars.atM[standing]).toBe(atM);
    expect(fitsAt(sim, other, 0, atM + 100)).toBe(true);
    return fitsAt(sim, other, 0, atM + 1e-12);
  });
  expect(fitting).toEqual([]);
});
