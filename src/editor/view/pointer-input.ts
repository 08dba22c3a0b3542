import type { Pointer } from '../editing/view.ts';
import type { Orbit } from '../orbit.ts';
import type { Toolbox } from '../tools/toolbox.ts';

const LEFT_BUTTON = 0;

/** Hands the left button to the tool in hand. With Space held, it moves the view. */
export function listenToPointer(canvas: HTMLCanvasElement, toolbox: Toolbox, orbit: Orbit): void {
  let isGrabbing = false;
  let isPressed = false;
  const pointerOf = (event: MouseEvent): Pointer => {
    const { left, top } = canvas.getBoundingClientRect();
    toolbox.pointer = { x: event.clientX - left, y: event.clientY - top, shift: event.shiftKey, alt: event.altKey };
    return toolbox.pointer;
  };
  const grab = (isOn: boolean) => {
    isGrabbing = orbit.isGrabbing = isOn;
    canvas.classList.toggle('grabbing', isOn);
  };
  const isForTools = () => orbit.active && !isGrabbing;

  canvas.addEventListener('pointerdown', (event) => {
    // A field that is being typed in takes its value before the selection changes.
    canvas.focus();
    if (!event.isPrimary) toolbox.use((tool) => tool.cancel?.());
    isPressed = event.button === LEFT_BUTTON && event.isPrimary && isForTools();
    if (!isPressed) return;
    canvas.setPointerCapture(event.pointerId);
    toolbox.use((tool) => tool.down?.(pointerOf(event)));
  });
  canvas.addEventListener('pointermove', (event) => {
    if (isPressed || (event.buttons === 0 && isForTools())) toolbox.use((tool) => tool.move?.(pointerOf(event)));
  });
  canvas.addEventListener('pointerup', (event) => {
    if (isPressed) toolbox.use((tool) => tool.up?.(pointerOf(event)));
    isPressed = false;
  });
  canvas.addEventListener('pointercancel', () => {
    isPressed = false;
    toolbox.use((tool) => tool.cancel?.());
  });
  canvas.addEventListener('pointerleave', () => {
    toolbox.pointer = undefined;
  });
  canvas.addEventListener(
    'dblclick',
    (event) => isForTools() && toolbox.use((tool) => tool.doubleClick?.(pointerOf(event))),
  );
  canvas.addEventListener('keydown', ({ code }) => code === 'Space' && grab(true));
  addEventListener('keyup', ({ code }) => code === 'Space' && grab(false));
  addEventListener('blur', () => grab(false));
}
