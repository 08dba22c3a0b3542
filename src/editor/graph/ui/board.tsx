import { useSignal } from '@preact/signals';
import { useRef } from 'preact/hooks';
import { splitWire } from '../../../generate/node-graph/link-graph.ts';
import { withValue } from '../../../world/edits/things.ts';
import { type BoardPlace, inletPlace, outletPlace, placeOf } from '../layout.ts';
import type { Preview } from '../preview/preview.ts';
import { connect, disconnect, feedsOf, type Inlet, RESULT, wiresOf } from '../wiring.ts';
import type { Workbench } from '../workbench.ts';
import type { BoardView } from './board-view.ts';
import { NodeCard } from './node-card.tsx';

const ZOOM_PER_PIXEL = 0.0015;
const SNAP_PX = 4;

interface BoardGesture {
  move(event: PointerEvent): void;
  end?(event: PointerEvent): void;
}

function curve([x0, y0]: BoardPlace, [x1, y1]: BoardPlace): string {
  const pull = Math.max(30, Math.abs(x1 - x0) / 2);
  return `M${x0} ${y0}C${x0 + pull} ${y0} ${x1 - pull} ${y1} ${x1} ${y1}`;
}

/** The node under the pointer, and its port there. */
function hitAt({ clientX, clientY }: PointerEvent) {
  const element = document.elementFromPoint(clientX, clientY) as HTMLElement | null;
  const id = element?.closest<HTMLElement>('[data-node]')?.dataset.node;
  const { input, output } = element?.dataset ?? {};
  return { id, output, inlet: id && input ? { id, input } : undefined };
}

/** The nodes and their wires. Drag a node to move it, a port to wire it, and the board itself to look round. */
export function Board({ bench, preview, view }: { bench: Workbench; preview: Preview; view: BoardView }) {
  const gesture = useRef<BoardGesture | undefined>(undefined);
  const loose = useSignal<[BoardPlace, BoardPlace] | undefined>(undefined);
  const graph = bench.graph.value;

  const moving = (id: string, [startX, startY]: BoardPlace): BoardGesture => ({
    move(event) {
      const [[x, y], [atX, atY]] = [view.placeAt(event), placeOf(graph, id)];
      const at = [atX + x - startX, atY + y - startY].map((value) => SNAP_PX * Math.round(value / SNAP_PX));
      bench.dragged.value = withValue(graph, ['nodes', id, 'at'], at);
    },
    end() {
      const moved = bench.dragged.value;
      if (moved) bench.edit('move a node', () => moved);
    },
  });

  /** A wire that is `taken` off an input goes to another, or is dropped. */
  const fromOutput = (wire: string, taken?: Inlet): BoardGesture => ({
    move(event) {
      if (taken) bench.dragged.value ??= disconnect(graph, taken, wire);
      loose.value = [outletPlace(graph, ...splitWire(wire)), view.placeAt(event)];
    },
    end(event) {
      const { inlet } = hitAt(event);
      const rest = bench.dragged.value;
      if (inlet && (rest || !taken)) bench.edit('connect', () => connect(rest ?? graph, inlet, wire));
      else if (rest) bench.edit('disconnect', () => rest);
    },
  });

  const fromInput = (inlet: Inlet): BoardGesture => ({
    move(event) {
      loose.value = [view.placeAt(event), inletPlace(graph, inlet.id, inlet.input)];
    },
    end(event) {
      const { id, output = id } = hitAt(event);
      if (output && id !== inlet.id) bench.edit('connect', () => connect(graph, inlet, output));
    },
  });

  function gestureAt(event: PointerEvent): BoardGesture {
    const { id, output, inlet } = event.button === 0 ? hitAt(event) : ({} as ReturnType<typeof hitAt>);
    const start = view.placeAt(event);
    if (event.button === 0) bench.select(id);
    if (output) return fromOutput(output);
    if (inlet) {
      const feed = feedsOf(graph, inlet).at(-1);
      return typeof feed === 'string' ? fromOutput(feed, inlet) : fromInput(inlet);
    }
    return id && id !== RESULT ? moving(id, start) : { move: (now) => view.hold(start, now) };
  }

  const drop = () => {
    gesture.current = loose.value = bench.dragged.value = undefined;
  };
  const { x, y, scale } = view.state.value;
  const selected = bench.selected.value;
  return (
    <section
      class="board"
      aria-label="Nodes"
      tabIndex={-1}
      ref={(element) => {
        view.element = element;
      }}
      onPointerDown={(event) => {
        gesture.current = gestureAt(event);
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={(event) => gesture.current?.move(event)}
      onPointerUp={(event) => {
        gesture.current?.end?.(event);
        drop();
      }}
      onPointerCancel={drop}
      onKeyUp={({ key }) => key === 'Tab' && selected && view.showNode(graph, selected)}
      onContextMenu={(event) => event.preventDefault()}
      onWheel={(event) => {
        event.preventDefault();
        view.zoom(Math.exp(-event.deltaY * ZOOM_PER_PIXEL), event);
      }}
    >
      <div style={{ transform: `translate(${x}px, ${y}px) scale(${scale})` }}>
        <svg aria-hidden="true">
          {wiresOf(graph).map(({ id, input, wire }) => {
            const [from, named] = splitWire(wire);
            const socket = bench.links.value.nodes.get(id)?.inputs.get(input);
            const { port = named, type = '' } = typeof socket === 'object' ? socket : {};
            const look = selected === undefined ? '' : selected === id || selected === from ? 'near' : 'far';
            const d = curve(outletPlace(graph, from, port), inletPlace(graph, id, input));
            return <path key={`${id} ${input} ${wire}`} class={`${id === RESULT ? input : type} ${look}`} d={d} />;
          })}
          {loose.value && <path class="near" d={curve(...loose.value)} />}
        </svg>
        {[...Object.keys(graph.nodes), RESULT].map((id) => (
          <NodeCard key={id} bench={bench} id={id} view={preview.views.value.get(id)} />
        ))}
      </div>
    </section>
  );
}
