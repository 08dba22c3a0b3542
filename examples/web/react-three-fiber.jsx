// A world and its traffic as a React Three Fiber component.
import { Canvas, useFrame, useThree } from '@react-three/fiber';
import { useEffect, useRef } from 'react';
import { createRoot } from 'react-dom/client';
import { buildWorld, parseWorld } from 'roadloom';
import { Traffic } from 'roadloom/query';
import { createTrafficScene, createWorldScene } from 'roadloom/three';
import { WebGPURenderer } from 'three/webgpu';

const LONGEST_FRAME_S = 0.25;

function Town({ built, traffic }) {
  const scene = useThree((state) => state.scene);
  const cars = useRef();
  useEffect(() => {
    const world = createWorldScene(built);
    cars.current = createTrafficScene(traffic, built.props);
    scene.add(world.group, cars.current.group);
    const made = [world, cars.current];
    return () => {
      for (const thing of made) thing.dispose();
    };
  }, [scene, built, traffic]);
  useFrame((_, deltaS) => {
    if (!cars.current) return;
    traffic.advance(Math.min(deltaS, LONGEST_FRAME_S));
    cars.current.update();
  });
  return null;
}

// Roadloom's materials are node materials, which the default WebGLRenderer cannot draw.
const createRenderer = ({ canvas }) => new WebGPURenderer({ canvas, antialias: true }).init();

const built = buildWorld(parseWorld(await (await fetch('world.json')).text()), { check: false });
export const traffic = new Traffic(built, { mix: true });

createRoot(document.body.appendChild(document.createElement('div'))).render(
  <Canvas
    gl={createRenderer}
    camera={{ position: [0, 40, 70], fov: 50, near: 0.5, far: 10_000 }}
    style={{ width: '100vw', height: '100vh' }}
  >
    <color attach="background" args={['lightblue']} />
    <hemisphereLight args={['white', 'gray', 1.5]} />
    <directionalLight position={[-1, 2, 1]} intensity={2} />
    <Town built={built} traffic={traffic} />
  </Canvas>,
);
