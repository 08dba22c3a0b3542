// A player of the delivery game, who sees only the GPS and the cars ahead. It is also sent into a page as text.

export function playDelivery({ drive, deliveries }, advance: (keys: Record<string, boolean>) => string) {
  const news = new Set<string>();
  let decoy: number | undefined;
  for (let frame = 0; frame < 30_000 && deliveries.earned === 0; frame++) {
    const { pose, car, traffic } = drive;
    const line = deliveries.route?.line ?? [];
    const seen = ({ x, z }) => ({
      aheadM: (x - pose.x) * car.forward.x + (z - pose.z) * car.forward.z,
      rightM: (x - pose.x) * car.right.x + (z - pose.z) * car.right.z,
    });
    const along = (wantedM: number) => {
      for (let i = 1, leftM = wantedM; i < line.length; i++) {
        const [a, b] = [line[i - 1], line[i]];
        const stepM = Math.hypot(b[0] - a[0], b[2] - a[2]);
        if (leftM < stepM || i === line.length - 1)
          return { x: a[0] + ((b[0] - a[0]) * leftM) / stepM, z: a[2] + ((b[2] - a[2]) * leftM) / stepM };
        leftM -= stepM;
      }
      return pose;
    };
    // With a parcel on board, it once runs into a car that stands in its lane.
    const hasCrashed = [...news].some((text) => text.includes('Mind the parcel'));
    if (
      deliveries.job.hasParcel &&
      !hasCrashed &&
      decoy === undefined &&
      car.speedMps > 4 &&
      deliveries.route.lengthM > 30
    ) {
      const { lane, distanceM } = traffic.nearestLane(along(30));
      decoy = traffic.releaseCar(traffic.addCar({ lane, distanceM }))?.id;
    }
    if (hasCrashed) traffic.removeCar(decoy);
    const isBlocked = traffic
      .carsNear(pose, 14)
      .some(
        (other) =>
          other.id !== decoy && other.lane >= 0 && seen(other).aheadM > 0 && Math.abs(seen(other).rightM) < 1.9,
      );
    const target = seen(along(4.5));
    const turn = Math.atan2(target.rightM, target.aheadM);
    const isBend = Math.abs(seen(along(16)).rightM) > 3;
    const wantedMps =
      isBlocked || deliveries.route?.lengthM < 6 ? 0 : isBend || deliveries.route?.lengthM < 20 ? 4.5 : 11;
    const keys = {
      KeyW: car.speedMps < wantedMps - 0.5,
      KeyS: car.speedMps > wantedMps + 0.6,
      KeyA: turn < -0.05,
      KeyD: turn > 0.05,
    };
    news.add(advance(keys));
  }
  return [...news].filter(Boolean);
}
