export type Scalar = 'bool' | 'u8' | 'u16' | 'u32' | 'u64' | 'f32' | 'f64';

/** Where the members of a C struct are. One that is an array has its element's type here. */
export interface Layout<Struct = object> {
  readonly size: number;
  readonly members: { readonly [Key in keyof Struct]: readonly [offset: number, type: Scalar | Layout] };
}
