import { SaxesParser } from 'saxes';
import { Fault } from '../../base/fault.ts';
import { MAX_DEPTH, MAX_ELEMENTS } from './limits.ts';

/** An element, with the text that is directly inside it. */
export interface XmlElement {
  name: string;
  attributes: Record<string, string>;
  children: XmlElement[];
  text: string;
}

/** Parses a document. A DOCTYPE is skipped, so no entity beyond XML's own five is ever expanded or fetched. */
export function parseXml(text: string, file: string): XmlElement {
  const parser = new SaxesParser();
  const open: XmlElement[] = [{ name: '', attributes: {}, children: [], text: '' }];
  let count = 0;
  const refuse = (message: string): never => {
    throw new Fault(message, { file, line: parser.line, col: Math.max(parser.column, 1) });
  };
  parser.on('error', ({ message }) =>
    refuse(
      `the XML is broken (${message.replace(/^\d+:\d+: |\.$/g, '')}); mend it, or save it again from Tiled`,
    ),
  );
  parser.on('opentag', ({ name, attributes }) => {
    if (open.length > MAX_DEPTH) refuse(`elements nest more than ${MAX_DEPTH} deep; flatten the groups`);
    if (++count > MAX_ELEMENTS) {
      refuse(
        `there are more than ${MAX_ELEMENTS} elements; set the map's Tile Layer Format to CSV, or split it`,
      );
    }
    const element = { name, attributes: attributes as Record<string, string>, children: [], text: '' };
    open.at(-1)!.children.push(element);
    open.push(element);
  });
  parser.on('closetag', () => open.pop());
  parser.on('text', (more) => (open.at(-1)!.text += more));
  parser.on('cdata', (more) => (open.at(-1)!.text += more));
  // Blank lines before the declaration are a slip that changes nothing.
  parser.write(text.replace(/^(\s+)(<\?xml[^>]*>)/, '$2$1')).close();
  return open[0].children[0];
}
