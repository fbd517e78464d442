import { useState } from 'preact/hooks';
import { usePanel } from '../../ui/context';
import { download } from '../../ui/download';
import { countedEntities } from '../../ui/numbers';
import { columnsOf, componentsOf } from './columns';
import { exportRows, type Format } from './export';
import { narrows, type Listing } from './listing';

/** The line under the list: how many entities match, and the buttons that copy them. */
export function Footer({ listing: { wanted, order, matches, total } }: { readonly listing: Listing }) {
  const panel = usePanel();
  // Each note is a new element, which fades.
  const [note, setNote] = useState({ text: '', key: 0 });
  const say = (text: string) => setNote(({ key }) => ({ text, key: key + 1 }));

  const copy = async (format: Format) => {
    const reader = panel.reader();
    const ids = reader.query({ ...wanted, ...order });
    const fields = columnsOf(reader.description, componentsOf(reader, wanted, ids)).filter(({ kind }) => kind !== null);
    const paths = fields.map(({ path }) => path);
    const text = exportRows(reader, ids, paths, format);
    try {
      await navigator.clipboard.writeText(text);
      say(`Copied ${countedEntities(ids.length)}`);
    } catch {
      // An insecure page has no clipboard, and a frame or the user may refuse it.
      download(`entities.${format}`, text, format === 'csv' ? 'text/csv' : 'application/json');
      say(`No clipboard: saved entities.${format}`);
    }
  };

  return (
    <div class="entities-footer">
      <span class="entities-count">
        {narrows(wanted) && `${matches.toLocaleString('en')} of `}
        {countedEntities(total)}
      </span>
      <span role="status">{note.text && <span key={note.key}>{note.text}</span>}</span>
      {(['json', 'csv'] as const).map((format) => (
        <button key={format} type="button" onClick={() => void panel.attempt(() => copy(format))}>
          Copy {format.toUpperCase()}
        </button>
      ))}
    </div>
  );
}
