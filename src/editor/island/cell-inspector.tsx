import { useApp } from '../ui/context.ts';
import { Section } from '../ui/controls.tsx';
import { Form } from '../ui/fields.tsx';

const PLACE = { properties: { x: { type: 'number' }, z: { type: 'number' } } };

/** All that the steps so far know of the picked cell. The place can be typed too. */
export function CellInspector() {
  const { island } = useApp();
  const [picked, report] = [island.picked.value, island.report.value];
  const type = (value: unknown, [axis]: readonly PropertyKey[]) => {
    if (typeof value === 'number') island.picked.value = { x: 0, z: 0, ...picked, [axis]: value };
  };
  const place = picked && { x: Math.round(picked.x), z: Math.round(picked.z) };
  return (
    <Section title={report ? `Cell ${report.cell}` : 'Cell'}>
      {!report && <p class="faint">Click the map, or type a place.</p>}
      <Form shape={PLACE} values={[place]} fallbacks={{ x: 0, z: 0 }} onChange={type} />
      <dl id="cell-facts">
        {report?.facts.map(({ label, text, layer }) => (
          <div key={label}>
            <dt>
              {layer ? (
                <button type="button" title="Show this layer" onClick={() => island.show(layer)}>
                  {label}
                </button>
              ) : (
                label
              )}
            </dt>
            <dd>{text}</dd>
          </div>
        ))}
      </dl>
    </Section>
  );
}
