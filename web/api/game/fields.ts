// From a declaration's fields to the kernel's descriptors. Where the game's C has a declaration of the same name, the
// two languages share its descriptor, since C has the addresses of its kinds and columns compiled in.
import type { Codec } from './codec';
import { codecAt, membersAt, shapeOf } from './codecs';
import { declare, findInC, infoOf, type Info } from './declarations';
import { stoa_field, STOA_FORM_STRUCT, stoa_kind, STOA_SORT_KIND } from './native/abi';
import { badDeclaration } from './native/errors';
import { allocate, text } from './native/memory';
import { newStruct, newStructs, readMember, writeStruct } from './native/structs';
import type { Fields } from './values';

export const alignUp = (size: number, alignment: number) => Math.ceil(size / alignment) * alignment;

export function encoded(codec: Codec, value: unknown, what: string): number {
  const address = allocate(codec.size);
  codec.write(address, value, what);
  return address;
}

export function checkSame(name: string, ours: string, theirs: string): void {
  if (ours !== theirs) throw badDeclaration(`The engine or the game's C has another ${name}, which is ${theirs}`);
}

/** A list of stoa_field, and the size of a struct of them. */
export function fieldList(owner: string, fields: Fields): { list: number; size: number } {
  let [size, alignment] = [0, 1];
  const entries = Object.entries(fields).map(([name, field]) => {
    const { codec, initial } = infoOf(field, 'kind');
    const offset = alignUp(size, codec.alignment);
    size = offset + codec.size;
    alignment = Math.max(alignment, codec.alignment);
    const value = initial === undefined ? 0 : encoded(codec, initial, `The default of ${owner}.${name}`);
    return { name: text(name), kind: codec.address, initial: value, offset };
  });
  return { list: newStructs(stoa_field, entries), size: alignUp(size || 1, alignment) };
}

/** Gives C's list of fields the defaults of ours, and returns it. */
export function shareFields(owner: string, ours: number, theirs: number): number {
  const [own, shared] = [membersAt(owner, ours), membersAt(owner, theirs)];
  checkSame(owner, shapeOf(own), shapeOf(shared));
  shared.forEach(({ address }, index) => {
    writeStruct(stoa_field, address, { initial: readMember(stoa_field, own[index]?.address ?? 0, 'initial') });
  });
  return theirs;
}

export function declareKind(name: string, members: Partial<stoa_kind>): Info<'kind'> & { codec: Codec } {
  const info = declare('kind', name, (title) => {
    const [ours, theirs] = [newStruct(stoa_kind, { name: title, ...members }), findInC(STOA_SORT_KIND, name)];
    if (!theirs) return ours;
    checkSame(name, codecAt(ours).shape, codecAt(theirs).shape);
    shareFields(name, members.fields ?? 0, readMember(stoa_kind, theirs, 'fields'));
    return theirs;
  });
  return { ...info, codec: codecAt(info.address) };
}

export function declareStruct(name: string, fields: Fields) {
  const { list, size } = fieldList(name, fields);
  return declareKind(name, { form: STOA_FORM_STRUCT, size, fields: list });
}

/** The codec of a struct of these fields, unless there are none. */
export function structOrNone(name: string, fields: Fields = {}): Codec | undefined {
  return Object.keys(fields).length > 0 ? declareStruct(name, fields).codec : undefined;
}
