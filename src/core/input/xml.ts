const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** Users' text, made safe for markup. XML cannot hold control characters at all. */
export const escaped = (text: string) =>
  text.replace(/[&<>"]/g, (character) => ENTITIES[character]).replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, ' ');

export type Attributes = Record<string, string | number | undefined>;

/** `content` is markup; attribute values are text. */
export function tag(name: string, attributes: Attributes, content = ''): string {
  const written = Object.entries(attributes)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => ` ${key}="${typeof value === 'string' ? escaped(value) : value}"`);
  return `<${name}${written.join('')}${content ? `>${content}</${name}>` : '/>'}\n`;
}
