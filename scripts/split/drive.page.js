// Takes the example page's clock, and has an autopilot drive its car along a route.
import { Autopilot, POSE, routeOfLanes } from 'roadloom/query';
import { build, drive, view } from '../../examples/web/load-built.js';

const [{ stream }, { car, traffic }, { land, renderer }] = [build, drive, view];

const STEP_S = 0.1;
const STUCK_S = 120;
/** A software renderer is too slow to draw every frame. */
const DRAW_EVERY_M = 250;

await renderer.setAnimationLoop(null);
let pilot;

/** The clock stands still while tiles are late, so the drive is always the same. */
async function step() {
  while (!drive.advance(STEP_S)) await stream.ready();
  land.update();
}

async function frame() {
  await stream.ready();
  land.update(Infinity);
  await new Promise(requestAnimationFrame);
  renderer.info.reset();
  view.draw(1);
  return renderer.domElement.toDataURL().split(',')[1];
}

window.test = {
  async begin(lanes, fromM = 0) {
    renderer.info.autoReset = false;
    pilot = new Autopilot(routeOfLanes(lanes), { corneringMps2: 3, avoids: () => traffic.carsNear(car.position, 100) });
    drive.pilot = pilot;
    drive.putBack(pilot.startAt(fromM + 3));
    await step();
    car.place(pilot.startAt(fromM + 3));
  },

  /** Drives on to a distance along the route. Returns where a wheel was on anything but road. */
  async driveTo(distanceM) {
    const strays = [];
    for (let stoodS = 0, drawnM = pilot.progressM; pilot.progressM < distanceM && !pilot.arrived; ) {
      await step();
      const { x, z } = car.position;
      if (car.wheels.some(({ grounded, hit }) => grounded && hit.surface !== 'road')) strays.push({ x, z });
      stoodS = car.speedMps < 0.5 ? stoodS + STEP_S : 0;
      if (stoodS > STUCK_S) throw new Error(`The car is stuck at ${x}, ${z}.`);
      if (pilot.progressM - drawnM < DRAW_EVERY_M) continue;
      drawnM = pilot.progressM;
      await frame();
    }
    return strays;
  },

  async look() {
    const picture = await frame();
    const { render, memory } = renderer.info;
    const figures = { ...car.position, tiles: stream.chunks.length, cars: traffic.poses().length / POSE.stride };
    return { ...figures, calls: render.drawCalls, triangles: render.triangles, gpuBytes: memory.total, picture };
  },
};
